import { citeLine } from "../../base/cite.ts";
import { literalGlob } from "../../base/paths.ts";
import { readStatements, stringsIn, withoutComments } from "../readers/statements.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads the projects that `settings.gradle` or `settings.gradle.kts` includes, and the folders it moves them to. */
export function catalog(path: string, text: string): CatalogFacts {
  const statements = readStatements(path, withoutComments(text));
  const includes = statements.filter(({ text }) => /^include\b/.test(text));
  const moved = statements.filter(({ text }) => /\.projectDir\s*=/.test(text));
  const members = [
    ...includes.flatMap(({ text }) => stringsIn(text)).map((name) => name.replace(/^:/, "").replaceAll(":", "/")),
    ...moved.flatMap(({ text }) => stringsIn(text).slice(-1)),
  ].map(literalGlob);
  return {
    workspace: { ecosystem: "maven", members, sharedVersions: [], cite: includes[0]?.cite ?? citeLine(path, 1) },
  };
}
