/** One packfile, read in pieces through its index, so that a large history costs little memory. */

import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import type { Folder } from "../base/ports.ts";

export type ObjectType = "commit" | "tree" | "blob" | "tag";

export interface GitObject {
  type: ObjectType;
  content: Uint8Array;
}

/** What stands at an offset: an object, or the changes that make one from another. */
export type PackEntry = GitObject | { delta: Uint8Array; base: number | string };

/** No source file is larger, and a forged size must not exhaust memory. */
export const LARGEST_OBJECT = 64 * 1024 * 1024;

/** An object of more than `LARGEST_OBJECT` bytes. */
export class OversizedObject extends RangeError {
  override name = "OversizedObject";
}

const TYPES: Readonly<Record<number, ObjectType>> = { 1: "commit", 2: "tree", 3: "blob", 4: "tag" };
const [OFFSET_DELTA, NAMED_DELTA] = [6, 7];
/** How an index starts, in hex. */
export const INDEX_V2 = "ff744f6300000002";
const IDS_START = 8 + 256 * 4;
const PAGE_BYTES = 128 * 1024;
const MOST_PAGES = 256;
const LONGEST_HEADER = 64;

export class Pack {
  readonly #index: Buffer;
  readonly #count: number;
  readonly #pages = new Map<number, Uint8Array>();

  /** `stem` is the path of the pack and its index without their extensions. */
  constructor(private readonly folder: Folder, private readonly stem: string, private readonly hashBytes: number) {
    const index = folder.read(`${stem}.idx`);
    this.#index = Buffer.from(index.buffer, index.byteOffset, index.length);
    if (this.#index.toString("hex", 0, 8) !== INDEX_V2) throw new RangeError("unknown format of pack index");
    this.#count = this.#index.readUInt32BE(IDS_START - 4);
  }

  /** The ids in the pack that start with `prefix`, at most two. */
  idsStartingWith(prefix: string): string[] {
    const first = this.#firstAtOrAfter(prefix);
    return [first, first + 1].filter((at) => at < this.#count).map((at) => this.#idAt(at))
      .filter((id) => id.startsWith(prefix));
  }

  offsetOf(id: string): number | undefined {
    const at = this.#firstAtOrAfter(id);
    if (at >= this.#count || this.#idAt(at) !== id) return undefined;
    const offsets = IDS_START + this.#count * (this.hashBytes + 4);
    const offset = this.#index.readUInt32BE(offsets + 4 * at);
    // The top bit sends to a table of 64-bit offsets.
    return offset < 2 ** 31
      ? offset
      : Number(this.#index.readBigUInt64BE(offsets + 4 * this.#count + 8 * (offset - 2 ** 31)));
  }

  entryAt(offset: number): PackEntry {
    return readPackEntry((start, length) => this.#read(start, length), offset, this.hashBytes).entry;
  }

  #idAt(position: number): string {
    const start = IDS_START + position * this.hashBytes;
    return this.#index.toString("hex", start, start + this.hashBytes);
  }

  #firstAtOrAfter(id: string): number {
    let low = 0, high = this.#count;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#idAt(middle) < id) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Objects of one stretch of history lie close together, so pages save most of the reads. */
  #read(offset: number, length: number): Uint8Array {
    const page = Math.floor(offset / PAGE_BYTES), start = offset % PAGE_BYTES;
    if (start + length > PAGE_BYTES) return this.folder.readRange(`${this.stem}.pack`, offset, length);
    if (!this.#pages.has(page)) {
      if (this.#pages.size >= MOST_PAGES) this.#pages.clear();
      this.#pages.set(page, this.folder.readRange(`${this.stem}.pack`, page * PAGE_BYTES, PAGE_BYTES));
    }
    return this.#pages.get(page)!.subarray(start, start + length);
  }
}

/** The entry at `offset` of the pack that `read` gives pieces of, and the offset of the next. */
export function readPackEntry(
  read: (offset: number, length: number) => Uint8Array,
  offset: number,
  hashBytes: number,
): { entry: PackEntry; end: number } {
  const header = read(offset, LONGEST_HEADER);
  const kind = header[0] >> 4 & 7;
  let size = header[0] & 15, at = 1;
  for (let unit = 16; header[at - 1] & 128; unit *= 128) size += (header[at++] & 127) * unit;
  if (size > LARGEST_OBJECT) throw new OversizedObject();

  let base: number | string | undefined;
  if (kind === NAMED_DELTA) base = Buffer.from(header.subarray(at, at += hashBytes)).toString("hex");
  if (kind === OFFSET_DELTA) {
    let distance = header[at++] & 127;
    while (header[at - 1] & 128) distance = (distance + 1) * 128 + (header[at++] & 127);
    base = offset - distance;
  }
  // Deflating adds a few bytes to each block at worst, and inflating ignores what follows the stream.
  const deflated = read(offset + at, size + (size >> 3) + 128);
  const { buffer, engine } = inflateSync(deflated, { maxOutputLength: size + 1, info: true }) as unknown as Inflated;
  const end = offset + at + engine.bytesWritten;
  if (base !== undefined) return { entry: { delta: buffer, base }, end };
  if (!(kind in TYPES)) throw new RangeError("unknown type of object");
  return { entry: { type: TYPES[kind], content: buffer }, end };
}

/** What zlib returns when asked for `info`, which its typings leave out. */
interface Inflated {
  buffer: Uint8Array;
  engine: { bytesWritten: number };
}

/** Builds an object from `base` and a delta's instructions, each of which copies from the base or inserts. */
export function applyDelta(base: Uint8Array, delta: Uint8Array): Uint8Array {
  let at = 0;
  function readSize(): number {
    let size = 0, unit = 1;
    do size += (delta[at] & 127) * unit; while ((unit *= 128) && delta[at++] & 128);
    return size;
  }
  /** A number of which only the bytes flagged in `present` are written. */
  function readSparse(present: number, bytes: number): number {
    let value = 0;
    for (let i = 0; i < bytes; i++) if (present >> i & 1) value += delta[at++] * 256 ** i;
    return value;
  }

  const [baseSize, size] = [readSize(), readSize()];
  if (!(size <= LARGEST_OBJECT)) throw new OversizedObject();
  if (baseSize !== base.length) throw new RangeError("delta does not fit its base");
  const result = new Uint8Array(size);
  let filled = 0;
  while (at < delta.length) {
    const instruction = delta[at++];
    const from = instruction & 128 ? readSparse(instruction, 4) : undefined;
    const piece = from === undefined
      ? delta.subarray(at, at += instruction)
      : base.subarray(from, from + (readSparse(instruction >> 4, 3) || 0x10000));
    result.set(piece, filled);
    filled += piece.length;
  }
  if (filled !== size || at !== delta.length) throw new RangeError("delta is cut short");
  return result;
}
