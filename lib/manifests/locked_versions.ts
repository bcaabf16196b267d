/** Finds the version that a lockfile gives to one package's dependency, not just any version of that name. */

import { citeLine } from "../base/cite.ts";
import { distinctBy } from "../base/collections.ts";
import { folderOf, relativePath } from "../base/paths.ts";
import { comparableName } from "./package.ts";
import type { CatalogFacts, Dependency, Ecosystem, Lock, LockedVersion, Package } from "./types.ts";

/** The version that lockfile catalogers record for a package of the codebase itself. */
export const LOCAL = "local";

/** A lockfile, ready for look-ups. */
export interface PlacedLock {
  path: string;
  ecosystem: Ecosystem;
  manager?: string;
  byName: ReadonlyMap<string, LockedVersion[]>;
}

/** Indexes the lockfile at `path`. */
export function placeLock(path: string, { ecosystem, manager, versions }: Lock): PlacedLock {
  return { path, ecosystem, manager, byName: Map.groupBy(versions, ({ name }) => comparableName(ecosystem, name)) };
}

/** What the lockfile adds to a dependency. Undefined when it has no answer, or several that it cannot choose from. */
export function lockedVersions(
  lock: PlacedLock,
  pkg: Package,
  { alias, name, declared, scope }: Dependency,
): Pick<Dependency, "locked" | "isLocal" | "provides"> | undefined {
  // Python's build requirements are installed apart from the locked environment.
  if (scope === "build" && lock.ecosystem === "pypi") return undefined;
  const importer = relativePath(folderOf(lock.path), pkg.root);
  const named = lock.byName.get(comparableName(lock.ecosystem, lock.ecosystem === "npm" ? alias ?? name : name)) ??
    lock.byName.get(name)?.filter(({ range }) => range !== undefined) ?? [];
  const range = declared && comparableRange(declared);
  const found = named.filter((entry) =>
    (entry.importer ?? importer) === importer && (entry.owner === undefined || entry.owner === pkg.name?.value) &&
    (entry.range === undefined || comparableRange(entry.range) === (range ?? "*"))
  );
  if (found.length === 0) return undefined;
  if (found.some(({ version }) => version === LOCAL)) return { isLocal: true };
  const versions = distinctBy(found, ({ version }) => version);
  const locked = versions.map(({ version, line }) => ({ value: version, cite: citeLine(lock.path, line) }));
  const [{ provides }] = found;
  return provides ? { locked, provides } : { locked };
}

/** Deno writes a range in its shortest form: `^1.0.0` as `1`, `^0.3.0` as `0.3`, `^0.3.2` as `~0.3.2`. */
function comparableRange(range: string): string {
  return range
    .replace(/^\^0\.0\.(\d+)$/, "0.0.$1")
    .replace(/^\^(?=0\.[1-9])/, "~")
    .replace(/^\^(\d+)(?:\.0){0,2}$/, "$1")
    .replace(/^~(\d+\.\d+)(?:\.0)?$/, "$1")
    .replace(/(?:\.[x*]){1,2}$/, "");
}

/** The facts of a lockfile. */
export function lockFacts(ecosystem: Ecosystem, manager: string | undefined, versions: LockedVersion[]): CatalogFacts {
  return { lock: { ecosystem, manager, versions } };
}
