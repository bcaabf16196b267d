/**
 * The folder in which the index outlasts a run. SQLite is native code, so it is given only a file that this build of
 * plumb made in this very folder: a seal beside the file says so, and no clone or copy can bring a valid one along.
 */

import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { FileError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import type { Databases } from "../store/database.ts";
import { decodeText } from "../text/decode.ts";
import { DiskFolder } from "./disk_folder.ts";
import { SqliteDatabase } from "./sqlite.ts";

const IGNORE_FILE = ".gitignore";
const LOCK = "index.lock";
/** What SQLite may keep beside a database. It would follow a link under any of these names. */
const ENDINGS = ["", "-wal", "-shm", "-journal"];
/** The files of an index, of whatever build. Those of earlier caches go too, as they may hold secrets. */
const OWN_FILE = /^(?:index-[\da-f]+\.(?:seal|sqlite(?:-\w+)?)|facts-\d+|graph|snapshot|proofs|run|written)$/;

/** Without `path`, nothing may be written. `buildId` changes whenever plumb's code or policies do. */
export function openDatabases(path: string | undefined, buildId: string): Databases {
  const folder = path === undefined ? undefined : new CacheFolder(path, buildId);
  return {
    open: () => folder?.open(),
    discard: () => folder?.discard(),
    openInMemory: () => new SqliteDatabase(":memory:"),
    pause: delay,
  };
}

class CacheFolder {
  readonly #folder: DiskFolder;
  #isDiscarded = false;

  constructor(private readonly path: string, private readonly buildId: string) {
    this.#folder = new DiskFolder(path);
  }

  /** Undefined where the folder cannot be written, as in a read-only checkout. */
  open(): SqliteDatabase | undefined {
    try {
      using _lock = this.#folder.lockBlocking(LOCK);
      if (!this.#folder.stat(IGNORE_FILE)) this.#folder.write(IGNORE_FILE, "*\n");
      // No stranger can know this name, and so no branch can bring a log that SQLite would replay.
      const stem = `index-${sha256(`${this.buildId} ${this.#folder.identity()}`).slice(0, 16)}`;
      const [name, seal] = [`${stem}.sqlite`, `${stem}.seal`];
      if (this.#isDiscarded || !this.#isSealed(name, seal)) this.#startAnew(name, seal);
      return new SqliteDatabase(join(this.path, name));
    } catch (error) {
      if (error instanceof FileError) return undefined;
      throw error;
    }
  }

  discard(): void {
    this.#isDiscarded = true;
  }

  #isSealed(name: string, seal: string): boolean {
    const [ofSeal, ofDatabase, ...ofLogs] = [seal, ...ENDINGS.map((ending) => name + ending)]
      .map((path) => this.#folder.stat(path)?.kind);
    if (ofSeal !== "file" || ofDatabase !== "file" || ofLogs.some((kind) => kind && kind !== "file")) return false;
    const expected = this.#sealOf(name);
    return decodeText(this.#folder.readRange(seal, 0, expected.length)) === expected;
  }

  #startAnew(name: string, seal: string): void {
    for (const entry of this.#folder.list("")) if (OWN_FILE.test(entry.name)) this.#folder.remove(entry.name);
    this.#folder.write(name, "");
    this.#folder.write(seal, this.#sealOf(name));
    this.#isDiscarded = false;
  }

  #sealOf(name: string): string {
    return `${sha256(`${name} ${new DiskFolder(join(this.path, name)).identity()}`)}\n`;
  }
}
