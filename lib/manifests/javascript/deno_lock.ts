import { readJson } from "../../text/data/json.ts";
import { lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";
import { splitAtVersion } from "./specifiers.ts";

/** Reads `deno.lock`, from version 3 on. */
export function catalog(path: string, text: string): CatalogFacts {
  const lock = readJson(path, text);
  const specifiers = lock.get("specifiers").or(lock.get("packages", "specifiers"));
  const versions = specifiers.entries.flatMap(([specifier, { text, cite }]) => {
    if (!text) return [];
    const [name, range = "*"] = splitAtVersion(withoutRegistry(specifier));
    const resolved = text === withoutRegistry(text) ? text : splitAtVersion(withoutRegistry(text))[1] ?? text;
    return { name, range, version: resolved.split("_", 1)[0], line: cite.start };
  });
  return lockFacts("npm", "deno", versions);
}

function withoutRegistry(specifier: string): string {
  return specifier.replace(/^(?:npm|jsr):/, "");
}
