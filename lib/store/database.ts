/** The port behind which the index is kept: rows of bytes, by table and key. `lib/host/sqlite.ts` implements it. */

export interface Database {
  /** Neither waits. A write transaction is refused as `busy` while another is under way. */
  begin(mode: "read" | "write"): void;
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
  /** Lets another writer go on for a while. */
  pause(milliseconds: number): Promise<void>;
}

/** `damaged`: what was read is not what was written. `busy`: another writes. `unusable`: a full disk, or the like. */
export class StoreError extends Error {
  override name = "StoreError";

  constructor(readonly kind: "damaged" | "busy" | "unusable", reason: string, options?: ErrorOptions) {
    super(reason, options);
  }
}
