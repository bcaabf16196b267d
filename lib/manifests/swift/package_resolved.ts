import { joinPath, nameOf } from "../../base/paths.ts";
import { readJson } from "../../text/data/json.ts";
import { lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads `Package.resolved`, versions 1 to 3. */
export function catalog(path: string, text: string): CatalogFacts {
  const lock = readJson(path, text);
  const versions = lock.get("pins").or(lock.get("object", "pins")).items.flatMap((pin) => {
    const location = pin.get("identity").or(pin.get("repositoryURL")).text;
    const pinned = pin.get("state", "version").cited ?? pin.get("state", "revision").cited;
    return location && pinned ? { name: identityOf(location), version: pinned.value, line: pinned.cite.start } : [];
  });
  return lockFacts("swift", "swift", versions);
}

/** SwiftPM knows a package by the end of its address. */
export function identityOf(location: string): string {
  return nameOf(joinPath(location)).replace(/\.git$/, "").toLowerCase();
}
