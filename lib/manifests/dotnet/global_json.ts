import { readJson } from "../../text/data/json.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads the version of the .NET SDK from `global.json`. Translations often have that name too. */
export function catalog(path: string, text: string): CatalogFacts {
  const version = text.includes('"sdk"') ? readJson(path, text).get("sdk", "version").cited : undefined;
  return version ? { tools: [{ name: ".NET SDK", version: version.value, cite: version.cite }] } : {};
}
