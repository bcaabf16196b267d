import { folderOf } from "../base/paths.ts";
import type { Tree } from "../text/data/tree.ts";
import { normalName } from "./python/requirement.ts";
import type { Ecosystem, Package } from "./types.ts";

/** The package of the manifest at `path`, empty but for `fields`. */
export function packageAt(ecosystem: Ecosystem, path: string, fields: Partial<Package>): Package {
  const empty = { isPrivate: false, entries: [], aliases: [], sourceRoots: [], dependencies: [] };
  return { ecosystem, manifest: path, root: folderOf(path), ...empty, ...fields };
}

/** The form in which an ecosystem compares the names of packages. */
export function comparableName(ecosystem: Ecosystem, name: string): string {
  if (ecosystem === "pypi") return normalName(name);
  return ecosystem === "nuget" || ecosystem === "composer" || ecosystem === "swift" ? name.toLowerCase() : name;
}

/** The fields that nearly every manifest calls by the same names. */
export function commonFields(manifest: Tree): Partial<Package> {
  const [name, version, description, license] = ["name", "version", "description", "license"]
    .map((key) => manifest.get(key).cited);
  return { name, version, description, license };
}
