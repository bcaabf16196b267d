/**
 * Facts of earlier runs, spread over a fixed number of JSON files so that one edit rewrites a small part of them.
 * Each file opens with a digest of its content, plumb's build and the folder's identity. That one check discards what
 * is damaged, what another version wrote, and what arrived with a clone.
 */

import { once } from "../base/collections.ts";
import { FileError } from "../base/errors.ts";
import { sha256 } from "../base/text.ts";
import { CACHE_FOLDER } from "../kb/ownership.ts";
import type { OutputFolder } from "../ports.ts";
import type { FactJob, FileFacts } from "./types.ts";

const SHARD_COUNT = 64;
const IGNORE_FILE = `${CACHE_FOLDER}/.gitignore`;

/** All that a file's facts depend on, with the content's hash standing for its text. */
type Subject = Omit<FactJob, "text">;

interface Shard {
  stored: Map<string, FileFacts>;
  used: Map<string, FileFacts>;
}

/** The cache as one analysis sees it: what that neither asks for nor adds is dropped on saving. */
export class FactCache {
  readonly #shards = new Map<number, Shard>();
  readonly #folder: OutputFolder;
  readonly #binding: () => string;

  /** `knowledgeBase` must exist by the first use. `buildId` changes whenever plumb's code or policies do. */
  constructor(knowledgeBase: OutputFolder, buildId: string) {
    this.#folder = knowledgeBase;
    this.#binding = once(() => `${buildId}\n${knowledgeBase.identity()}\n`);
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
    if (!this.#folder.stat(IGNORE_FILE)) this.#folder.write(IGNORE_FILE, "*\n");
    for (let index = 0; index < SHARD_COUNT; index++) {
      const { stored, used } = this.#shard(index);
      if (used.size === 0) this.#folder.remove(shardPath(index));
      else if (used.size !== stored.size || used.keys().some((key) => !stored.has(key))) this.#store(index, used);
    }
  }

  #shard(index: number): Shard {
    if (!this.#shards.has(index)) this.#shards.set(index, { stored: this.#load(index), used: new Map() });
    return this.#shards.get(index)!;
  }

  #load(index: number): Map<string, FileFacts> {
    try {
      const bytes = this.#folder.read(shardPath(index));
      const bodyStart = bytes.indexOf(0x0a) + 1;
      const body = bytes.subarray(bodyStart);
      const isSound = new TextDecoder().decode(bytes.subarray(0, bodyStart)) === this.#seal(body);
      return new Map(isSound ? JSON.parse(new TextDecoder().decode(body)) : []);
    } catch (error) {
      if (error instanceof FileError) return new Map();
      throw error;
    }
  }

  #store(index: number, entries: Map<string, FileFacts>): void {
    const body = JSON.stringify([...entries]);
    this.#folder.write(shardPath(index), this.#seal(body) + body);
  }

  #seal(body: string | Uint8Array): string {
    return `${sha256(this.#binding() + sha256(body))}\n`;
  }
}

function keyOf({ file, largeFile }: Subject): string {
  return sha256(JSON.stringify([file, largeFile]));
}

function shardIndexOf(key: string): number {
  return parseInt(key.slice(0, 2), 16) % SHARD_COUNT;
}

function shardPath(index: number): string {
  return `${CACHE_FOLDER}/facts-${index}`;
}
