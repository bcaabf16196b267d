import { citeLine } from "../base/cite.ts";
import { linesOf } from "../base/text.ts";
import type { CatalogFacts } from "./types.ts";

/** Reads `.nvmrc`, `.node-version`, `.python-version` and `.go-version`. */
export function catalog(path: string, text: string): CatalogFacts {
  const name = /\.(\w+)-version$/.exec(path)?.[1] ?? "node";
  const tools = linesOf(text).flatMap((line, index) => {
    const version = line.split("#", 1)[0].trim();
    return version ? { name, version, cite: citeLine(path, index + 1) } : [];
  });
  return { tools };
}
