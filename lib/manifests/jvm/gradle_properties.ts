import { continuedLines } from "../readers/continued_lines.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads the variables of `gradle.properties`. */
export function catalog(path: string, text: string): CatalogFacts {
  const properties = continuedLines(path, text).flatMap(({ text }): [string, string][] => {
    const [, name, value] = /^([\w.-]+)\s*[=:](.*)/.exec(text.trim()) ?? [];
    return name ? [[name, value.trim()]] : [];
  });
  return { defaults: { versions: [], properties } };
}
