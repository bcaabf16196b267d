/**
 * The index, which is only a cache: whatever goes wrong with it costs time, and never an answer. Each row carries a
 * checksum, since SQLite does not notice a flipped bit. Work that meets damage is done again on an empty store, and
 * work that cannot use the disk is done again in memory.
 */

import { crc32 } from "node:zlib";
import { type Database, type Databases, StoreError } from "./database.ts";

/** The tables, inside a transaction. */
export interface Rows {
  get(table: string, key: string): Uint8Array | undefined;
  /** It stays in memory from then on, and follows later writes. */
  all(table: string): ReadonlyMap<string, Uint8Array>;
  put(table: string, key: string, value: Uint8Array): void;
  delete(table: string, key: string): void;
}

const CHECKSUM_BYTES = 4;
const PAUSE_MILLISECONDS = 20;
/** Another writer is most likely doing the same work. One that takes longer than this may have been suspended. */
const MOST_PAUSES = 30_000 / PAUSE_MILLISECONDS;

export class Store {
  #database?: Database;
  #rows?: CheckedRows;
  #version?: number;
  #place: "disk" | "new on disk" | "memory" = "disk";
  #isWriting = false;

  constructor(private readonly databases: Databases, private readonly warn: (message: string) => void = () => {}) {}

  /** Reads from one state of the store, whatever other processes write meanwhile. `work` may run more than once. */
  read<Result>(work: (rows: Rows) => Result): Result {
    if (this.#isWriting) return work(this.#rows!);
    while (true) {
      try {
        const result = work(this.#begin("read"));
        this.#database!.commit();
        return result;
      } catch (error) {
        this.#recover(error);
      }
    }
  }

  /**
   * Does `work` as the only writer, and keeps all that it writes or nothing. It may run more than once. Waiting for
   * another writer does not stop the thread, which may be the very one that the other needs to finish.
   */
  async write<Result>(work: (rows: Rows) => Promise<Result>): Promise<Result> {
    for (let pauses = 0; true; pauses++) {
      try {
        const rows = this.#begin("write");
        this.#isWriting = true;
        const result = await work(rows);
        this.#database!.commit();
        return result;
      } catch (error) {
        const isBusy = error instanceof StoreError && error.kind === "busy" && !this.#isWriting;
        if (!isBusy || pauses >= MOST_PAUSES) this.#recover(error);
      } finally {
        this.#isWriting = false;
      }
      await this.databases.pause(PAUSE_MILLISECONDS);
    }
  }

  /** Writes rows whose loss costs only time, if that can be done at once. */
  offer(work: (rows: Rows) => void): void {
    try {
      if (this.#isWriting) return work(this.#rows!);
      work(this.#begin("write"));
      this.#database!.commit();
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      if (!this.#isWriting) this.#abandon();
    }
  }

  /** Lets go of the tables that it holds in memory. */
  forget(): void {
    if (!this.#isWriting) this.#rows = undefined;
  }

  /** Gives up the files of a store on disk until the next use. */
  rest(): void {
    if (this.#place !== "memory" && !this.#isWriting) this.close();
  }

  /** A store in memory is then empty. Any use opens it again. */
  close(): void {
    this.#database?.close();
    this.#database = this.#rows = undefined;
  }

  #begin(mode: Parameters<Database["begin"]>[0]): Rows {
    const database = this.#database ??= (this.#place === "memory" ? undefined : this.databases.open()) ??
      this.#openInMemory();
    database.begin(mode);
    const version = database.version();
    if (version !== this.#version) this.#rows = undefined;
    this.#version = version;
    return this.#rows ??= new CheckedRows(database);
  }

  #openInMemory(): Database {
    this.#place = "memory";
    return this.databases.openInMemory();
  }

  #abandon(): void {
    this.#rows = undefined;
    this.#database?.rollback();
  }

  #recover(error: unknown): void {
    this.#abandon();
    if (!(error instanceof StoreError) || this.#place === "memory") throw error;
    this.close();
    if (error.kind === "damaged" && this.#place === "disk") {
      this.#place = "new on disk";
      this.databases.discard();
    } else {
      this.#place = "memory";
      this.warn(
        `The cache is not used: ${error.kind === "busy" ? "another plumb is slow to write it" : error.message}`,
      );
    }
  }
}

class CheckedRows implements Rows {
  readonly #loaded = new Map<string, Map<string, Uint8Array>>();

  constructor(private readonly database: Database) {}

  get(table: string, key: string): Uint8Array | undefined {
    const loaded = this.#loaded.get(table);
    if (loaded) return loaded.get(key);
    const row = this.database.get(table, key);
    return row && checked(table, key, row);
  }

  all(table: string): ReadonlyMap<string, Uint8Array> {
    if (!this.#loaded.has(table)) {
      this.#loaded.set(table, new Map(this.database.all(table).map(([key, row]) => [key, checked(table, key, row)])));
    }
    return this.#loaded.get(table)!;
  }

  put(table: string, key: string, value: Uint8Array): void {
    const row = new Uint8Array(CHECKSUM_BYTES + value.length);
    new DataView(row.buffer).setUint32(0, checksumOf(table, key, value));
    row.set(value, CHECKSUM_BYTES);
    this.database.put(table, key, row);
    this.#loaded.get(table)?.set(key, row.subarray(CHECKSUM_BYTES));
  }

  delete(table: string, key: string): void {
    this.database.delete(table, key);
    this.#loaded.get(table)?.delete(key);
  }
}

function checksumOf(table: string, key: string, value: Uint8Array): number {
  return crc32(value, crc32(`${table}/${key}`));
}

function checked(table: string, key: string, row: Uint8Array): Uint8Array {
  const isRow = typeof key === "string" && row instanceof Uint8Array && row.length >= CHECKSUM_BYTES;
  const value = isRow ? row.subarray(CHECKSUM_BYTES) : undefined;
  if (value && new DataView(row.buffer, row.byteOffset).getUint32(0) === checksumOf(table, key, value)) return value;
  throw new StoreError("damaged", `a row of ${table} fails its checksum`);
}
