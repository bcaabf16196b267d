/**
 * The files of the cache. Each stands behind a digest of its content, its name, plumb's build and the folder's
 * identity. That one check discards what is damaged, what another version wrote, and what arrived with a clone.
 */

import { Buffer } from "node:buffer";
import { once } from "../base/collections.ts";
import { unlessUnreadable } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { fromJsonBytes, toJsonBytes } from "../base/sections.ts";
import { CACHE_FOLDER, CACHE_IGNORE_PATH } from "../kb/ownership.ts";
import type { OutputFolder } from "../ports.ts";

/** Named values that outlast a run. */
export class SealedStore {
  readonly #folder: OutputFolder;
  readonly #binding: () => string;

  /** `knowledgeBase` must exist by the first write. `buildId` changes whenever plumb's code or policies do. */
  constructor(knowledgeBase: OutputFolder, buildId: string) {
    this.#folder = knowledgeBase;
    this.#binding = once(() => `${buildId}\n${knowledgeBase.identity()}`);
  }

  /** Whether there is such a file, sound or not. */
  has(name: string): boolean {
    return unlessUnreadable(() => this.#folder.stat(pathOf(name))) !== undefined;
  }

  /** What was written under `name` with the same `key`, which stands for all that the value was derived from. */
  read<T>(name: string, key = ""): T | undefined {
    const body = this.readBytes(name, key);
    return body && fromJsonBytes<T>(body);
  }

  readBytes(name: string, key = ""): Uint8Array | undefined {
    return unlessUnreadable(() => {
      const bytes = this.#folder.read(pathOf(name));
      const bodyStart = bytes.indexOf(0x0a) + 1;
      const body = bytes.subarray(bodyStart);
      return new TextDecoder().decode(bytes.subarray(0, bodyStart)) === this.#seal(name, key, body) ? body : undefined;
    });
  }

  /** Replaces what `name` held, under whatever key. A failure is a `FileError`. */
  writeBytes(name: string, body: Uint8Array, key = ""): void {
    if (!this.#folder.stat(CACHE_IGNORE_PATH)) this.#folder.write(CACHE_IGNORE_PATH, "*\n");
    this.#folder.write(pathOf(name), Buffer.concat([Buffer.from(this.#seal(name, key, body)), body]));
  }

  /** Like `writeBytes`, for a value whose loss costs only time. */
  offerBytes(name: string, body: Uint8Array, key = ""): void {
    unlessUnreadable(() => this.writeBytes(name, body, key));
  }

  offer(name: string, value: unknown, key = ""): void {
    this.offerBytes(name, toJsonBytes(value), key);
  }

  remove(name: string): void {
    this.#folder.remove(pathOf(name));
  }

  #seal(name: string, key: string, body: Uint8Array): string {
    return `${sha256([this.#binding(), name, key, sha256(body)].join("\n"))}\n`;
  }
}

function pathOf(name: string): string {
  return `${CACHE_FOLDER}/${name}`;
}
