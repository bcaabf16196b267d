/** Finds the YAML at the top of a page, which is no part of Markdown. */

import { linesOf } from "../../base/text.ts";

/** A run of lines, of which the first is `line + 1`. */
export interface Enclosed {
  /** The line of the opening marker. */
  line: number;
  lines: string[];
  isClosed: boolean;
}

const OPENING = /^(?:[^\S\n]*\n){0,100}---[^\S\n]*(?:\n|$)/;
const CLOSING = /^(?:---|\.\.\.)[^\S\n]*$/m;

/** One that is not closed has no lines. */
export function frontmatterOf(text: string): Enclosed | undefined {
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return undefined;
  const rest = text.slice(opening.length), end = rest.search(CLOSING);
  return { line: linesOf(opening).length, lines: end > 0 ? linesOf(rest.slice(0, end)) : [], isClosed: end !== -1 };
}

/** The text with blank lines in place of its frontmatter. */
export function withoutFrontmatter(text: string, frontmatter = frontmatterOf(text)): string {
  if (!frontmatter?.isClosed) return text;
  const count = frontmatter.line + frontmatter.lines.length + 1;
  return "\n".repeat(count) + text.slice(text.split("\n", count).join("\n").length + 1);
}
