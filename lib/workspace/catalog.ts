import { sha256 } from "../base/hash.ts";
import type { Snapshot } from "../files/types.ts";
import { linkCatalog } from "../manifests/link.ts";
import type { Catalog } from "../manifests/types.ts";
import { catalogFactsOf, headerOf } from "./summary_row.ts";

/** The last catalog that was made, under its first row. */
const made = new WeakMap<Uint8Array, { rows: Uint8Array[]; catalog: Catalog }>();

/** The packages that the manifests add up to. It is the same object until one of those changes. */
export function catalogOf({ files }: Snapshot, summaries: ReadonlyMap<string, Uint8Array>): Catalog {
  const paths = [...files.keys().filter((path) => summaries.has(path) && headerOf(summaries.get(path)!).hasCatalog)];
  const rows = paths.map((path) => summaries.get(path)!);
  const known = made.get(rows[0]);
  if (known?.rows.length === rows.length && rows.every((row, i) => row === known.rows[i])) return known.catalog;
  const catalog = linkCatalog(new Map(paths.map((path, i) => [path, catalogFactsOf(rows[i])])));
  if (rows.length > 0) made.set(rows[0], { rows, catalog });
  return catalog;
}

const NOT_FOR_LINKING: ReadonlySet<string> = new Set(["start", "end", "locked", "version", "description", "license"]);
const VERSION_RANGE = /^[\^~<>=v ]*\d/;

/** A digest of what linking can take from a catalog. Most edits of a manifest change only versions, which it cannot. */
export function digestForLinking({ packages, workspaces, tools }: Catalog): string {
  const kept = (key: string, value: unknown) =>
    NOT_FOR_LINKING.has(key) || (key === "declared" && VERSION_RANGE.test(String(value))) ? undefined : value;
  return sha256(JSON.stringify([packages, workspaces, tools], kept));
}
