/** The store's database on SQLite. A write-ahead log lets other processes read while one writes, and survives a kill. */

import { DatabaseSync, type StatementSync } from "node:sqlite";
import { messageOf } from "../base/errors.ts";
import { type Database, StoreError } from "../store/database.ts";

/** For the locks that SQLite holds while it opens, recovers or closes its log. The store waits for writers itself. */
const PATIENCE_MILLISECONDS = 30_000;
/** SQLITE_BUSY and SQLITE_LOCKED. */
const BUSY = /locked|busy/i;
/** SQLITE_NOMEM, SQLITE_READONLY, SQLITE_IOERR, SQLITE_FULL, SQLITE_CANTOPEN and so on. */
const UNUSABLE = /out of memory|readonly|disk I\/O|disk is full|unable to open|protocol|permission/i;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS rows (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL);
  CREATE UNIQUE INDEX IF NOT EXISTS rows_by_key ON rows (kind, key);
`;

export class SqliteDatabase implements Database {
  readonly #connection: DatabaseSync;
  readonly #statements: Record<"get" | "all" | "put" | "delete" | "version", StatementSync>;

  /** `path` is `:memory:`, or that of a file which plumb made. No other process may be creating it. */
  constructor(path: string) {
    const connection = this.#connection = translated(() => new DatabaseSync(path));
    try {
      this.#statements = translated(() => {
        connection.exec(`PRAGMA busy_timeout = ${PATIENCE_MILLISECONDS}; PRAGMA page_size = 16384`);
        // Temporary files would lie outside the sandbox's scope.
        connection.exec("PRAGMA temp_store = MEMORY; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
        connection.exec(SCHEMA);
        return {
          get: connection.prepare("SELECT value FROM rows WHERE kind = ? AND key = ?"),
          all: connection.prepare("SELECT key, value FROM rows WHERE kind = ?"),
          put: connection.prepare("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)"),
          delete: connection.prepare("DELETE FROM rows WHERE kind = ? AND key = ?"),
          version: connection.prepare("PRAGMA data_version"),
        };
      });
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  begin(mode: "read" | "write"): void {
    if (mode === "read") return this.#execute("BEGIN");
    try {
      this.#execute("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE");
    } finally {
      this.#execute(`PRAGMA busy_timeout = ${PATIENCE_MILLISECONDS}`);
    }
  }

  commit(): void {
    this.#execute("COMMIT");
  }

  rollback(): void {
    if (this.#connection.isTransaction) this.#execute("ROLLBACK");
  }

  get(table: string, key: string): Uint8Array | undefined {
    return translated(() => this.#statements.get.get(table, key)?.value as Uint8Array | undefined);
  }

  all(table: string): [string, Uint8Array][] {
    return translated(() => this.#statements.all.all(table)).map((
      { key, value },
    ) => [key as string, value as Uint8Array]);
  }

  put(table: string, key: string, value: Uint8Array): void {
    this.#change(() => this.#statements.put.run(table, key, value));
  }

  delete(table: string, key: string): void {
    this.#change(() => this.#statements.delete.run(table, key));
  }

  version(): number {
    return translated(() => this.#statements.version.get()!.data_version as number);
  }

  close(): void {
    this.#connection.close();
  }

  /** After some errors SQLite ends the transaction by itself, and would then keep each later change on its own. */
  #change(operation: () => void): void {
    if (!this.#connection.isTransaction) throw new StoreError("unusable", "the transaction was rolled back");
    translated(operation);
  }

  #execute(sql: string): void {
    translated(() => this.#connection.exec(sql));
  }
}

function translated<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (cause) {
    const reason = messageOf(cause);
    throw new StoreError(BUSY.test(reason) ? "busy" : UNUSABLE.test(reason) ? "unusable" : "damaged", reason, {
      cause,
    });
  }
}
