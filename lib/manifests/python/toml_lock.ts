import { joinPath, nameOf, withoutExtension } from "../../base/paths.ts";
import { readToml } from "../../text/data/toml.ts";
import type { Tree } from "../../text/data/tree.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts, LockedVersion } from "../types.ts";

/** A line of a list of downloads. These are nine tenths of a lockfile, and say nothing of versions. */
const DOWNLOAD_LINE = /^(?: +\{ ?(?:url|file) = .*\},?|sdist = \{.*\})$/gm;

/** Reads `uv.lock`, `poetry.lock` and `pdm.lock`, which all list `[[package]]` tables. */
export function catalog(path: string, text: string): CatalogFacts {
  const packages = readToml(path, text.replace(DOWNLOAD_LINE, "")).get("package").items;
  const forks = packages.flatMap(forkedVersions);
  const forked = new Set(forks.map(({ name }) => name));
  const shared = packages.flatMap((entry) => pinOf(entry) ?? []).filter(({ name }) => !forked.has(name));
  return lockFacts("pypi", withoutExtension(nameOf(path)), [...forks, ...shared]);
}

/** The folder of a package that uv installs from the codebase. */
function folderOfLocal(entry: Tree): string | undefined {
  const source = entry.get("source");
  return source.get("editable").or(source.get("virtual")).or(source.get("directory")).text;
}

function pinOf(entry: Tree, importer?: string): LockedVersion | undefined {
  const name = entry.get("name").text, { text, cite } = entry.get("version");
  const isLocal = folderOfLocal(entry) !== undefined || entry.get("source", "type").text === "directory";
  const version = isLocal ? LOCAL : text;
  return name && version ? { name, version, importer, line: cite.start } : undefined;
}

/** Where uv locks several versions of a name, each package of the workspace says which of them it gets. */
function forkedVersions(entry: Tree): LockedVersion[] {
  const folder = folderOfLocal(entry);
  if (folder === undefined) return [];
  const groups = ["optional-dependencies", "dev-dependencies"].flatMap((field) => entry.get(field).entries);
  return [entry.get("dependencies"), ...groups.map(([, list]) => list)]
    .flatMap((list) => list.items)
    .flatMap((dependency) => pinOf(dependency, joinPath(folder)) ?? []);
}
