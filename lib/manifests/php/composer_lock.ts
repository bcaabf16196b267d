import { readJson } from "../../text/data/json.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";
import { autoloaded } from "./composer_json.ts";

/** Reads `composer.lock`, which also says which namespaces each package provides. */
export function catalog(path: string, text: string): CatalogFacts {
  const lock = readJson(path, text);
  const versions = [...lock.get("packages").items, ...lock.get("packages-dev").items].flatMap((entry) => {
    const name = entry.get("name").text, locked = entry.get("version").cited;
    if (!name || !locked) return [];
    const version = entry.get("dist", "type").text === "path" ? LOCAL : locked.value.replace(/^v(?=\d)/, "");
    const provides = autoloaded(entry.get("autoload")).map(({ pattern }) => pattern.replace(/\\$/, "")).filter(Boolean);
    return { name, version, provides, line: locked.cite.start };
  });
  return lockFacts("composer", "composer", versions);
}
