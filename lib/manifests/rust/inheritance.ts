import type { Cited } from "../../base/cite.ts";
import { firstOf } from "../../base/collections.ts";
import { foldersAbove, joinPath } from "../../base/paths.ts";
import type { FactsByPath, Inheritance, Package } from "../types.ts";

/** Stands for `workspace = true` until linking. */
export const FROM_WORKSPACE = "(workspace)";

/** Fills in what a crate takes from the nearest workspace around it. */
export function cargoInheritance(facts: FactsByPath): Inheritance {
  return (pkg) => inheritFromWorkspace(pkg, facts);
}

function inheritFromWorkspace(pkg: Package, facts: FactsByPath): Package {
  const folders = [pkg.root, ...foldersAbove(pkg.root)];
  const defaults = firstOf(folders, (folder) => facts.get(joinPath(folder, "Cargo.toml"))?.defaults);
  const shared = new Map(defaults?.versions.map((dependency) => [dependency.alias ?? dependency.name, dependency]));
  const field = (key: "version" | "description" | "license"): Cited<string> | undefined =>
    pkg[key]?.value === FROM_WORKSPACE ? defaults?.[key] : pkg[key];
  return {
    ...pkg,
    version: field("version"),
    description: field("description"),
    license: field("license"),
    dependencies: pkg.dependencies.map((own) =>
      own.declared === FROM_WORKSPACE
        ? { ...shared.get(own.name) ?? { name: own.name }, scope: own.scope, cite: own.cite }
        : own
    ),
  };
}
