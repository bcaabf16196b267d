/** Facts of earlier runs, spread over a fixed number of files so that one edit rewrites a small part of them. */

import { sha256 } from "../base/hash.ts";
import { fromJsonBytes, joinSections, splitSections, toJsonBytes } from "../base/sections.ts";
import { SealedStore } from "../cache/store.ts";
import type { OutputFolder } from "../ports.ts";
import type { PackedFacts } from "./packing/format.ts";
import type { FactJob } from "./types.ts";

const SHARD_COUNT = 32;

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
  return joinSections([toJsonBytes([...records.keys()]), ...records.values()]);
}

function splitRecords(bytes: Uint8Array | undefined): Records {
  if (!bytes) return new Map();
  const [keys, ...facts] = splitSections(bytes);
  return new Map(fromJsonBytes<string[]>(keys).map((key, index) => [key, facts[index]]));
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
