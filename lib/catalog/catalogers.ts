/** The table of formats. A new one is a file that exports `catalog`, and a line here. */

import { messageOf } from "../base/errors.ts";
import { MalformedError } from "./readers/tree.ts";
import type { Cataloger, CatalogFacts } from "./types.ts";

/** The first pattern that matches the end of a path, from the start of a segment, picks the cataloger. */
const FORMATS: [pattern: RegExp, load: () => Promise<{ catalog: Cataloger }>][] = [
  [/package\.json/, () => import("./javascript/package_json.ts")],
  [/deno\.jsonc?|jsr\.json/, () => import("./javascript/deno_json.ts")],
  [/pyproject\.toml/, () => import("./python/pyproject.ts")],
  [/go\.mod/, () => import("./go/go_mod.ts")],
];

const MATCHERS = FORMATS.map(([pattern, load]) => ({ pattern: new RegExp(`(?:^|/)(?:${pattern.source})$`), load }));

export interface CatalogResult {
  facts: CatalogFacts;
  problems: { line?: number; reason: string }[];
}

/** What a file says, or undefined when it is of no known format. A malformed file gives a problem, never an error. */
export async function catalogFile(path: string, text: string): Promise<CatalogResult | undefined> {
  const format = MATCHERS.find(({ pattern }) => pattern.test(path));
  if (!format) return undefined;
  const { catalog } = await format.load();
  const problems: CatalogResult["problems"] = [];
  try {
    return { facts: catalog(path, text, (line, reason) => problems.push({ line, reason })), problems };
  } catch (error) {
    return { facts: {}, problems: [problemOf(error)] };
  }
}

function problemOf(error: unknown): CatalogResult["problems"][number] {
  if (error instanceof MalformedError) return { line: error.line, reason: error.message };
  return { reason: error instanceof RangeError ? "nested too deeply to read" : `cannot be read: ${messageOf(error)}` };
}
