/** Facts of earlier runs, spread over a fixed number of files so that one edit rewrites a small part of them. */

import { sumBy } from "../base/collections.ts";
import { sha256 } from "../base/hash.ts";
import { SealedStore } from "../cache/store.ts";
import type { OutputFolder } from "../ports.ts";
import type { PackedFacts } from "./packing/format.ts";
import type { FactJob } from "./types.ts";

const SHARD_COUNT = 32;
/** A shard is a run of records: a key, the length of the facts, and the facts. */
const KEY_BYTES = 32;
const RECORD_HEAD_BYTES = KEY_BYTES + 4;

/** All that a file's facts depend on, with the content's hash standing for its text. */
export type Subject = Omit<FactJob, "text">;

type Records = Map<string, PackedFacts>;

/** The cache as one analysis sees it: what that neither asks for nor adds is dropped on saving. */
export class FactCache {
  readonly #shards = new Map<number, { stored: Records; used: Records }>();
  readonly #store: SealedStore;

  /** `knowledgeBase` must exist by the first use. `buildId` changes whenever plumb's code or policies do. */
  constructor(knowledgeBase: OutputFolder, buildId: string) {
    this.#store = new SealedStore(knowledgeBase, buildId);
  }

  get(subject: Subject): PackedFacts | undefined {
    const key = keyOf(subject);
    const { stored, used } = this.#shard(shardIndexOf(key));
    const facts = stored.get(key);
    if (facts) used.set(key, facts);
    return facts;
  }

  set(subject: Subject, facts: PackedFacts): void {
    const key = keyOf(subject);
    this.#shard(shardIndexOf(key)).used.set(key, facts);
  }

  /** Writes the parts that changed, and lets go of them all. A failure is a `FileError`. */
  save(): void {
    for (let index = 0; index < SHARD_COUNT; index++) {
      const { stored, used } = this.#shard(index);
      if (used.size === 0) this.#store.remove(shardName(index));
      else if (used.size !== stored.size || used.keys().some((key) => !stored.has(key))) {
        this.#store.writeBytes(shardName(index), joinRecords(used));
      }
    }
    this.#shards.clear();
  }

  #shard(index: number): { stored: Records; used: Records } {
    if (!this.#shards.has(index)) {
      this.#shards.set(index, { stored: splitRecords(this.#store.readBytes(shardName(index))), used: new Map() });
    }
    return this.#shards.get(index)!;
  }
}

function joinRecords(records: Records): Uint8Array {
  const bytes = new Uint8Array(sumBy(records.values(), ({ length }) => RECORD_HEAD_BYTES + length));
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const [key, facts] of records) {
    bytes.set(Uint8Array.fromHex(key), at);
    view.setUint32(at + KEY_BYTES, facts.length);
    bytes.set(facts, at + RECORD_HEAD_BYTES);
    at += RECORD_HEAD_BYTES + facts.length;
  }
  return bytes;
}

function splitRecords(bytes: Uint8Array = new Uint8Array()): Records {
  const records: Records = new Map();
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let at = 0; at < bytes.length;) {
    const end = at + RECORD_HEAD_BYTES + view.getUint32(at + KEY_BYTES);
    records.set(bytes.subarray(at, at + KEY_BYTES).toHex(), bytes.subarray(at + RECORD_HEAD_BYTES, end));
    at = end;
  }
  return records;
}

function keyOf({ file, largeFile }: Subject): string {
  return sha256(JSON.stringify([file, largeFile]));
}

function shardIndexOf(key: string): number {
  return parseInt(key.slice(0, 2), 16) % SHARD_COUNT;
}

function shardName(index: number): string {
  return `facts-${index}`;
}
