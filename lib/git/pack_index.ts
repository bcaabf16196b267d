/** Indexes a pack that arrived without an index. Every id is computed from content, so none is taken on trust. */

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import { countBy } from "../base/collections.ts";
import { sortedBy } from "../base/order.ts";
import { applyDelta, type GitObject, INDEX_V2, readPackEntry } from "./pack.ts";

export interface IndexedPack {
  /** The content of the `.idx` file. */
  index: Uint8Array;
  /** The size of each object, by its id. */
  sizes: ReadonlyMap<string, number>;
}

/** Where an entry lies in the pack. */
interface Extent {
  offset: number;
  end: number;
}

const HEADER_BYTES = 12;
const SHA1_BYTES = 20;

/** How many objects a pack says that it holds. */
export function objectCount(pack: Buffer): number {
  return pack.readUInt32BE(8);
}

/**
 * Indexes a SHA-1 pack of under 2 GiB that holds the bases of all its deltas, and throws for a damaged one. `spend`
 * hears the size of all that is unpacked, and can throw to stop a pack that expands without end.
 */
export function indexPack(pack: Buffer, spend: (bytes: number) => void): IndexedPack {
  const body = pack.subarray(0, -SHA1_BYTES), checksum = pack.subarray(-SHA1_BYTES);
  if (body.toString("latin1", 0, 8) !== "PACK\0\0\0\x02" || !sha1(body).equals(checksum)) {
    throw new RangeError("its checksum does not match");
  }
  const entryAt = (offset: number) => {
    const found = readPackEntry((start, length) => body.subarray(start, start + length), offset, SHA1_BYTES);
    spend(("type" in found.entry ? found.entry.content : found.entry.delta).length);
    return found;
  };
  const objects: (Extent & { id: string; size: number })[] = [];
  const add = (extent: Extent, { type, content }: GitObject) => {
    const id = sha1(`${type} ${content.length}\0`, content).toString("hex");
    objects.push({ ...extent, id, size: content.length });
  };

  const count = objectCount(pack);
  const deltasOn = new Map<number | string, Extent[]>();
  for (let left = count, offset = HEADER_BYTES; left > 0; left--) {
    const { entry, end } = entryAt(offset);
    if ("type" in entry) add({ offset, end }, entry);
    else if (deltasOn.has(entry.base)) deltasOn.get(entry.base)!.push({ offset, end });
    else deltasOn.set(entry.base, [{ offset, end }]);
    offset = end;
  }

  /** The deltas that build on an object, each with that object. A delta is handed out once. */
  const takeDeltas = ({ offset, id }: { offset: number; id: string }, load: () => GitObject) => {
    const extents = [offset, id].flatMap((key) => deltasOn.get(key) ?? []);
    for (const key of [offset, id]) deltasOn.delete(key);
    const base = extents.length > 0 ? load() : undefined;
    return extents.map((extent) => ({ extent, base: base! }));
  };
  // Depth first, so that only the bases along one chain are in memory.
  for (const whole of [...objects]) {
    const pending = takeDeltas(whole, () => entryAt(whole.offset).entry as GitObject);
    for (let next; (next = pending.pop());) {
      const { delta } = entryAt(next.extent.offset).entry as { delta: Uint8Array };
      const object = { type: next.base.type, content: applyDelta(next.base.content, delta) };
      spend(object.content.length);
      add(next.extent, object);
      for (const dependant of takeDeltas(objects.at(-1)!, () => object)) pending.push(dependant);
    }
  }
  if (objects.length < count) throw new RangeError("a delta lacks its base");
  return { index: writeIndex(pack, objects), sizes: new Map(objects.map(({ id, size }) => [id, size])) };
}

/** Version 2, as gitformat-pack(5) describes it. */
function writeIndex(pack: Buffer, unordered: (Extent & { id: string })[]): Uint8Array {
  const objects = sortedBy(unordered, ({ id }) => id);
  const byFirstByte = countBy(objects, ({ id }) => parseInt(id.slice(0, 2), 16));
  let total = 0;
  const index = Buffer.concat([
    Buffer.from(INDEX_V2, "hex"),
    words(Array.from({ length: 256 }, (_, byte) => total += byFirstByte.get(byte) ?? 0)),
    Buffer.from(objects.map(({ id }) => id).join(""), "hex"),
    words(objects.map(({ offset, end }) => crc32(pack.subarray(offset, end)))),
    words(objects.map(({ offset }) => offset)),
    pack.subarray(-SHA1_BYTES),
  ]);
  return Buffer.concat([index, sha1(index)]);
}

function words(values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, position) => bytes.writeUInt32BE(value, 4 * position));
  return bytes;
}

function sha1(...parts: (string | Uint8Array)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha1")).digest();
}
