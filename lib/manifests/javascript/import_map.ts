import { readJson } from "../../text/data/json.ts";
import type { CatalogFacts } from "../types.ts";
import { importedDependencies } from "./deno_json.ts";

/** Reads the import map that a `deno.json` may point at. */
export function catalog(path: string, text: string): CatalogFacts {
  return { requirements: { dependencies: importedDependencies(readJson(path, text)), includes: [] } };
}
