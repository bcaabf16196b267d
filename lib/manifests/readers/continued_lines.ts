import type { Cite } from "../../base/cite.ts";
import { linesOf } from "../../base/text.ts";

/** The lines of a file, where one that ends in a backslash is joined to the next. */
export function continuedLines(path: string, text: string): { text: string; cite: Cite }[] {
  const lines = linesOf(text);
  const joined: { text: string; cite: Cite }[] = [];
  let parts: string[] = [];
  for (const [index, line] of lines.entries()) {
    const continues = line.endsWith("\\") && index + 1 < lines.length;
    parts.push(continues ? line.slice(0, -1) : line);
    if (continues) continue;
    joined.push({ text: parts.join(" "), cite: { path, start: index + 2 - parts.length, end: index + 1 } });
    parts = [];
  }
  return joined;
}
