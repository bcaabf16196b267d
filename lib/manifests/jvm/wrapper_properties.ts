import { continuedLines } from "../readers/continued_lines.ts";
import type { CatalogFacts } from "../types.ts";

const DISTRIBUTION = /^\s*distributionUrl.*(gradle|maven)-(\d[\w.-]{0,40})-(?:bin|all)\.zip/;

/** Reads the version of Gradle or Maven that its wrapper downloads. */
export function catalog(path: string, text: string): CatalogFacts {
  const tools = continuedLines(path, text).flatMap(({ text, cite }) => {
    const [, name, version] = DISTRIBUTION.exec(text) ?? [];
    return name ? { name: name === "maven" ? "mvn" : name, version, cite } : [];
  });
  return { tools };
}
