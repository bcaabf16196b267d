/** The store's database on SQLite. A write-ahead log lets other processes read while one writes, and survives a kill. */

import { DatabaseSync, type StatementSync } from "node:sqlite";
import { messageOf } from "../base/errors.ts";
import { type Database, StoreError } from "../store/database.ts";

/** Another process is most likely doing the same work. One that takes longer than this may have been suspended. */
const PATIENCE_MILLISECONDS = 30_000;
/** SQLITE_BUSY, SQLITE_LOCKED, SQLITE_NOMEM, SQLITE_READONLY, SQLITE_IOERR, SQLITE_FULL, SQLITE_CANTOPEN and so on. */
const NOT_DAMAGE = /locked|busy|out of memory|readonly|disk I\/O|disk is full|unable to open|protocol|permission/i;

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

  begin(mode: "read" | "write" | "impatient"): void {
    if (mode !== "impatient") return this.#execute(mode === "read" ? "BEGIN" : "BEGIN IMMEDIATE");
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
    translated(() => this.#statements.put.run(table, key, value));
  }

  delete(table: string, key: string): void {
    translated(() => this.#statements.delete.run(table, key));
  }

  version(): number {
    return translated(() => this.#statements.version.get()!.data_version as number);
  }

  close(): void {
    this.#connection.close();
  }

  #execute(sql: string): void {
    translated(() => this.#connection.exec(sql));
  }
}

function translated<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (cause) {
    throw new StoreError(NOT_DAMAGE.test(messageOf(cause)) ? "unusable" : "damaged", messageOf(cause), { cause });
  }
}
