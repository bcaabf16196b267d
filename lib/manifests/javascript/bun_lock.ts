import { firstOf } from "../../base/collections.ts";
import { readJson } from "../../text/data/json.ts";
import type { Tree } from "../../text/data/tree.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";
import { listedNames, splitAtVersion } from "./specifiers.ts";

/**
 * Reads `bun.lock`. A key of its `packages` is a place in `node_modules`: `a/b` is the copy of `b` that only `a` gets.
 * The root has no place, so it gets the copies at the top, even where some package bears its name.
 */
export function catalog(path: string, text: string): CatalogFacts {
  const lock = readJson(path, text);
  const packages = lock.get("packages");
  const places = new Map(packages.entries.map(([place, entry]) => [versionOf(entry), place]));
  const versions = lock.get("workspaces").entries.flatMap(([importer, workspace]) => {
    const place = importer === "" ? "" : places.get(`workspace:${importer}`) ?? workspace.get("name").text ?? "";
    const searched = prefixesOf(place);
    return listedNames(workspace).flatMap((name) =>
      firstOf(searched, (prefix) => {
        const entry = packages.get(prefix + name), version = versionOf(entry);
        if (!version) return undefined;
        const isLocal = /^(?:workspace|file|link|root):/.test(version);
        return { name, version: isLocal ? LOCAL : version, importer, line: entry.items[0].cite.start };
      }) ?? []
    );
  });
  return lockFacts("npm", "bun", versions);
}

function versionOf(entry: Tree): string | undefined {
  return splitAtVersion(entry.items[0]?.text ?? "")[1];
}

/** Where the package at `place` finds others, nearest first: for `a/@b/c`, in `a/@b/c/`, in `a/` and at the top. */
function prefixesOf(place: string): string[] {
  const ends = place.matchAll(/(?:@[^/]+\/)?[^/]+/g).map((name) => name.index + name[0].length);
  return ["", ...ends.map((end) => `${place.slice(0, end)}/`)].reverse();
}
