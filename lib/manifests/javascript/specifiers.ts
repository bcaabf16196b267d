/** The small languages inside JavaScript manifests: versions, `exports` and import maps. */

import type { Cite } from "../../base/cite.ts";
import type { Tree } from "../../text/data/tree.ts";
import type { DeclaredEntry, Dependency, ImportAlias, PackageWorkspace } from "../types.ts";

const LOCAL_PROTOCOL = /^(?:workspace:|link:|file:|portal:|\.\.?\/)/;
const REGISTRY_SPECIFIER = /^(npm|jsr):\/?((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?/;

/** `@scope/name@1.2` as its name and what follows the `@`. */
export function splitAtVersion(specifier: string): [name: string, version: string | undefined] {
  const at = specifier.indexOf("@", 1);
  return at === -1 ? [specifier, undefined] : [specifier.slice(0, at), specifier.slice(at + 1)];
}

/** The dependency that a manifest lists as `key: specifier`, with an `npm:` or `jsr:` alias seen through. */
export function dependencyOf(key: string, specifier: string, scope: string, cite: Cite): Dependency {
  if (LOCAL_PROTOCOL.test(specifier)) return { name: key, declared: specifier, scope, isLocal: true, cite };
  const match = REGISTRY_SPECIFIER.exec(specifier);
  if (!match) return { name: key, declared: specifier || undefined, scope, cite };
  const [, protocol, target, range] = match;
  const isBareRange = range === undefined && /^[\^~<>=*]|^\d+\./.test(target);
  const [name, declared] = isBareRange ? [key, target] : [target, range];
  const registry = protocol === "jsr" ? protocol : undefined;
  return { alias: name === key ? undefined : key, name, declared, scope, registry, cite };
}

/** The paths below a tree of conditions, in the order written. */
function targetsOf(conditions: Tree): string[] {
  if (conditions.text !== undefined) return [conditions.text];
  return [...conditions.items, ...conditions.entries.map(([, value]) => value)].flatMap(targetsOf);
}

/** One entry for each subpath of an `exports` field. */
export function exportedEntries(exports: Tree): DeclaredEntry[] {
  if (!exports.exists || exports.content === null) return [];
  const subpaths = exports.entries.filter(([key]) => key.startsWith("."));
  return (subpaths.length > 0 ? subpaths : [[".", exports] as const])
    .map(([name, value]) => ({ kind: "library", name, targets: targetsOf(value), cite: value.cite }));
}

/** The aliases of an `imports` field. */
export function aliasesOf(imports: Tree): ImportAlias[] {
  return imports.entries.map(([pattern, value]) => ({ pattern, targets: targetsOf(value) }));
}

/** The versions under `catalog` and `catalogs`. */
export function sharedVersionsOf(holder: Tree): PackageWorkspace["sharedVersions"] {
  const catalogs = [["default", holder.get("catalog")] as const, ...holder.get("catalogs").entries];
  return catalogs.flatMap(([catalog, versions]) =>
    versions.entries.flatMap(([name, { text }]) =>
      text ? { reference: catalog === "default" ? "catalog:" : `catalog:${catalog}`, name, declared: text } : []
    )
  );
}

/** The fields that list dependencies, with the scope that each stands for. */
export const DEPENDENCY_FIELDS = Object.entries({
  dependencies: "runtime",
  optionalDependencies: "optional",
  peerDependencies: "peer",
  devDependencies: "dev",
});

/** The names that a lockfile's copy of a manifest depends on. */
export function listedNames(manifest: Tree): string[] {
  return [...new Set(DEPENDENCY_FIELDS.flatMap(([field]) => manifest.get(field).entries.map(([name]) => name)))];
}
