import { readJson } from "../../text/data/json.ts";
import { lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads `Pipfile.lock`. */
export function catalog(path: string, text: string): CatalogFacts {
  const categories = readJson(path, text).entries.filter(([name]) => name !== "_meta");
  const versions = categories.flatMap(([, category]) => category.entries).flatMap(([name, entry]) => {
    const { text, cite } = entry.get("version");
    return text ? { name, version: text.replace(/^=+/, ""), line: cite.start } : [];
  });
  return lockFacts("pypi", "pipenv", versions);
}
