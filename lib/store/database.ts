/** The port behind which the index is kept: rows of bytes, by table and key. `lib/host/sqlite.ts` implements it. */

export interface Database {
  /** A write transaction waits for another process's to end, unless it is `impatient`. A read never waits. */
  begin(mode: "read" | "write" | "impatient"): void;
  commit(): void;
  rollback(): void;
  get(table: string, key: string): Uint8Array | undefined;
  all(table: string): [key: string, value: Uint8Array][];
  put(table: string, key: string, value: Uint8Array): void;
  delete(table: string, key: string): void;
  /** Differs once another process has committed something. Asked within a transaction. */
  version(): number;
  close(): void;
}

/** Each of these, and each method of a database, may throw a `StoreError`. */
export interface Databases {
  /** The one that outlasts the process; undefined where nothing may be written. */
  open(): Database | undefined;
  /** Deletes that one, so that it is opened empty the next time. */
  discard(): void;
  openInMemory(): Database;
}

/** `damaged`: what was read is not what was written. `unusable`: it is busy, the disk is full, or the like. */
export class StoreError extends Error {
  override name = "StoreError";

  constructor(readonly kind: "damaged" | "unusable", reason: string, options?: ErrorOptions) {
    super(reason, options);
  }
}
