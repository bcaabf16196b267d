import { decodeText } from "../base/decode.ts";
import { catalogFile } from "../catalog/catalogers.ts";
import { linkCatalog } from "../catalog/link.ts";
import type { Catalog, CatalogFacts } from "../catalog/types.ts";

/** The catalog of these files. Their facts pass through JSON, as they do in the cache. */
export async function catalogOf(files: Record<string, string>): Promise<Catalog> {
  const facts = new Map<string, CatalogFacts>();
  for (const [path, text] of Object.entries(files)) {
    const result = await catalogFile(path, decodeText(new TextEncoder().encode(text)));
    if (result) facts.set(path, JSON.parse(JSON.stringify(result.facts)));
  }
  return linkCatalog(facts);
}

/** A value as a manifest holds it: one key a line. */
export function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
