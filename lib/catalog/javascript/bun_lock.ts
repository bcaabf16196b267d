import { LOCAL, lockFacts } from "../locked_versions.ts";
import { readJson } from "../readers/json.ts";
import type { CatalogFacts } from "../types.ts";
import { listedNames, splitAtVersion } from "./specifiers.ts";

/** Reads `bun.lock`. A version that only one workspace gets is filed under that workspace's name. */
export function catalog(path: string, text: string): CatalogFacts {
  const lock = readJson(path, text);
  const packages = lock.get("packages");
  const versions = lock.get("workspaces").entries.flatMap(([importer, workspace]) =>
    listedNames(workspace).flatMap((name) => {
      const entry = packages.get(`${workspace.get("name").text}/${name}`).or(packages.get(name));
      const [, version] = splitAtVersion(entry.items[0]?.text ?? "");
      if (!version) return [];
      const isLocal = /^(?:workspace|file|link):/.test(version);
      return { name, version: isLocal ? LOCAL : version, importer, line: entry.cite.start };
    })
  );
  return lockFacts("npm", "bun", versions);
}
