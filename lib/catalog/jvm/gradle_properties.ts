import { continuedLines } from "../readers/continued_lines.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads the variables of `gradle.properties`, and the version of Gradle from `gradle-wrapper.properties`. */
export function catalog(path: string, text: string): CatalogFacts {
  const lines = continuedLines(path, text);
  if (path.endsWith("wrapper.properties")) {
    const tools = lines.flatMap(({ text, cite }) => {
      const version = /^\s*distributionUrl.*gradle-(\d[\w.-]{0,40})-(?:bin|all)\.zip/.exec(text)?.[1];
      return version ? { name: "gradle", version, cite } : [];
    });
    return { tools };
  }
  const properties = lines.flatMap(({ text }): [string, string][] => {
    const [, name, value] = /^([\w.-]+)\s*[=:](.*)/.exec(text.trim()) ?? [];
    return name ? [[name, value.trim()]] : [];
  });
  return { defaults: { versions: [], properties } };
}
