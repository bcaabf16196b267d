/** Facts of earlier runs, spread over a fixed number of files so that one edit rewrites a small part of them. */

import { sha256 } from "../base/hash.ts";
import { SealedStore } from "../cache/store.ts";
import type { OutputFolder } from "../ports.ts";
import type { FactJob, FileFacts } from "./types.ts";

const SHARD_COUNT = 64;

/** All that a file's facts depend on, with the content's hash standing for its text. */
type Subject = Omit<FactJob, "text">;

interface Shard {
  stored: Map<string, FileFacts>;
  used: Map<string, FileFacts>;
}

/** The cache as one analysis sees it: what that neither asks for nor adds is dropped on saving. */
export class FactCache {
  readonly #shards = new Map<number, Shard>();
  readonly #store: SealedStore;

  /** `knowledgeBase` must exist by the first use. `buildId` changes whenever plumb's code or policies do. */
  constructor(knowledgeBase: OutputFolder, buildId: string) {
    this.#store = new SealedStore(knowledgeBase, buildId);
  }

  get(subject: Subject): FileFacts | undefined {
    const key = keyOf(subject);
    const { stored, used } = this.#shard(shardIndexOf(key));
    const facts = stored.get(key);
    if (facts) used.set(key, facts);
    return facts;
  }

  set(subject: Subject, facts: FileFacts): void {
    const key = keyOf(subject);
    this.#shard(shardIndexOf(key)).used.set(key, facts);
  }

  /** Writes the parts that changed. A failure is a `FileError`. */
  save(): void {
    for (let index = 0; index < SHARD_COUNT; index++) {
      const { stored, used } = this.#shard(index);
      if (used.size === 0) this.#store.remove(shardName(index));
      else if (used.size !== stored.size || used.keys().some((key) => !stored.has(key))) {
        this.#store.write(shardName(index), [...used]);
      }
    }
  }

  #shard(index: number): Shard {
    if (!this.#shards.has(index)) this.#shards.set(index, { stored: this.#load(index), used: new Map() });
    return this.#shards.get(index)!;
  }

  #load(index: number): Map<string, FileFacts> {
    return new Map(this.#store.read<[string, FileFacts][]>(shardName(index)));
  }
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
