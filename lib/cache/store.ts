/**
 * The files of the cache. Each is JSON behind a digest of its content, its name, plumb's build and the folder's
 * identity. That one check discards what is damaged, what another version wrote, and what arrived with a clone.
 */

import { once } from "../base/collections.ts";
import { unlessUnreadable } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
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
    return unlessUnreadable(() => {
      const bytes = this.#folder.read(pathOf(name));
      const bodyStart = bytes.indexOf(0x0a) + 1;
      const body = bytes.subarray(bodyStart);
      const isSound = new TextDecoder().decode(bytes.subarray(0, bodyStart)) === this.#seal(name, key, body);
      return isSound ? JSON.parse(new TextDecoder().decode(body)) : undefined;
    });
  }

  /** Replaces what `name` held, under whatever key. A failure is a `FileError`. */
  write(name: string, value: unknown, key = ""): void {
    if (!this.#folder.stat(CACHE_IGNORE_PATH)) this.#folder.write(CACHE_IGNORE_PATH, "*\n");
    const body = JSON.stringify(value);
    this.#folder.write(pathOf(name), this.#seal(name, key, body) + body);
  }

  /** Like `write`, for a value whose loss costs only time. */
  offer(name: string, value: unknown, key = ""): void {
    unlessUnreadable(() => this.write(name, value, key));
  }

  remove(name: string): void {
    this.#folder.remove(pathOf(name));
  }

  #seal(name: string, key: string, body: string | Uint8Array): string {
    return `${sha256([this.#binding(), name, key, sha256(body)].join("\n"))}\n`;
  }
}

function pathOf(name: string): string {
  return `${CACHE_FOLDER}/${name}`;
}
