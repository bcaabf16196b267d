import { firstOf } from "../../base/collections.ts";
import { foldersAbove, joinPath } from "../../base/paths.ts";
import { readJson } from "../../text/data/json.ts";
import type { Tree } from "../../text/data/tree.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts, LockedVersion } from "../types.ts";
import { listedNames, splitAtVersion } from "./specifiers.ts";

/** Reads `package-lock.json` and `npm-shrinkwrap.json`, versions 1 to 3. */
export function catalog(path: string, text: string): CatalogFacts {
  const lock = readJson(path, text);
  const packages = lock.get("packages");
  return lockFacts("npm", "npm", packages.exists ? installedVersions(packages) : versionsOfFirstFormat(lock));
}

/** Looks each dependency up as Node does: in the nearest `node_modules` that has it. */
function installedVersions(packages: Tree): LockedVersion[] {
  const importers = packages.entries.filter(([folder]) => !folder.split("/").includes("node_modules"));
  return importers.flatMap(([importer, fields]) =>
    listedNames(fields).flatMap((name) =>
      firstOf([importer, ...foldersAbove(importer)], (folder) => {
        const installed = packages.get(joinPath(folder, "node_modules", name));
        const { text, cite } = installed.get("version");
        const version = installed.get("link").exists ? LOCAL : text;
        return version ? { name, version, importer, line: cite.start } : undefined;
      }) ?? []
    )
  );
}

function versionsOfFirstFormat(lock: Tree): LockedVersion[] {
  return lock.get("dependencies").entries.flatMap(([name, entry]) => {
    const { text, cite } = entry.get("version");
    const version = text?.startsWith("npm:") ? splitAtVersion(text.slice("npm:".length))[1] : text;
    return version ? { name, version, importer: "", line: cite.start } : [];
  });
}
