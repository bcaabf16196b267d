import { readJson } from "../../text/data/json.ts";
import { lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads `packages.lock.json`, which locks the project in its folder once for each target framework. */
export function catalog(path: string, text: string): CatalogFacts {
  const entries = readJson(path, text).get("dependencies").entries.flatMap(([, target]) => target.entries);
  const versions = entries.flatMap(([name, entry]) => {
    const { text, cite } = entry.get("resolved");
    return text && entry.get("type").text === "Direct" ? { name, version: text, importer: "", line: cite.start } : [];
  });
  return lockFacts("nuget", "dotnet", versions);
}
