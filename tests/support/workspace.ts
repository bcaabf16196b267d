import { createFactReader } from "../../lib/facts/reader.ts";
import { SqliteDatabase } from "../../lib/host/sqlite.ts";
import type { Databases } from "../../lib/store/database.ts";
import { Workspace, type WorkspacePorts } from "../../lib/workspace/workspace.ts";

/** A store in memory that outlasts the workspaces which use it, as one on disk outlasts processes. */
export function lastingDatabases(): Databases {
  let database: SqliteDatabase | undefined;
  return {
    open: () => database ??= Object.assign(new SqliteDatabase(":memory:"), { close() {} }),
    discard: () => database = undefined,
    openInMemory: () => new SqliteDatabase(":memory:"),
  };
}

/** A workspace that parses in the calling thread. */
export function testWorkspace(ports: Partial<WorkspacePorts> = {}): Workspace {
  const clock = { now: () => new Date(0) };
  return new Workspace({ reader: createFactReader(() => 0), databases: lastingDatabases(), clock, ...ports });
}
