import { createFactReader } from "../../lib/facts/reader.ts";
import { SqliteDatabase } from "../../lib/host/sqlite.ts";
import type { Database, Databases } from "../../lib/store/database.ts";
import { Workspace, type WorkspacePorts } from "../../lib/workspace/workspace.ts";

/** A store in memory that outlasts the workspaces which use it, as one on disk outlasts processes. */
class LastingDatabases implements Databases {
  /** How many rows have been written or deleted. */
  writes = 0;
  #shared?: SqliteDatabase;
  readonly #tables = new Set<string>();

  open(): Database {
    const shared = this.#shared ??= this.openInMemory();
    let ownWrites = 0;
    const count = (table: string) => (this.#tables.add(table), this.writes++, ownWrites++);
    return {
      begin: (mode) => shared.begin(mode),
      commit: () => shared.commit(),
      rollback: () => shared.rollback(),
      get: (table, key) => shared.get(table, key),
      all: (table) => shared.all(table),
      put: (table, key, value) => (count(table), shared.put(table, key, value)),
      delete: (table, key) => (count(table), shared.delete(table, key)),
      version: () => this.writes - ownWrites,
      close() {},
    };
  }

  discard(): void {
    this.#shared = undefined;
  }

  readonly openInMemory = (): SqliteDatabase => new SqliteDatabase(":memory:");

  readonly pause = (): Promise<void> => Promise.resolve();

  /** Every row, as it is stored. */
  rows(): { table: string; key: string; value: Uint8Array }[] {
    const database = this.open();
    return [...this.#tables].flatMap((table) => database.all(table).map(([key, value]) => ({ table, key, value })));
  }

  /** All that is stored, for a search. */
  text(): string {
    return this.rows().map(({ key, value }) => `${key} ${new TextDecoder().decode(value)}`).join("\n");
  }

  /** Changes every row behind the store's back. */
  damage(change: (value: Uint8Array) => Uint8Array): void {
    const database = this.open();
    database.begin("write");
    for (const { table, key, value } of this.rows()) database.put(table, key, change(value));
    database.commit();
  }
}

/** A store that is empty at first. */
export function lastingDatabases(): LastingDatabases {
  return new LastingDatabases();
}

/** A workspace that parses in the calling thread. */
export function testWorkspace(ports: Partial<WorkspacePorts> = {}): Workspace {
  const clock = { now: () => new Date(0) };
  return new Workspace({ reader: createFactReader(() => 0), databases: lastingDatabases(), clock, ...ports });
}
