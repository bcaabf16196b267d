/** Adds lines to the end of a text, and takes them out again, whatever its line ends are. */

import type { Span } from "../../base/cite.ts";

const LINE_END = /\r\n|\r|\n/g;
const FINAL_LINE_END = /(?:\r\n|\r|\n)$/;

/** Offsets into a text. */
export interface Range {
  start: number;
  end: number;
}

/** The last one of the text, since that is nearest to what is added. */
export function lineEndOf(text: string): string {
  return text.match(LINE_END)?.at(-1) ?? "\n";
}

/** The text with `\n` for line ends, as parsers count lines. */
export function withLineFeeds(text: string): string {
  return text.replace(LINE_END, "\n");
}

/** Where these lines are, without the last one's end. */
export function rangeOf(text: string, { start, end }: Span): Range {
  const ends = [...text.matchAll(LINE_END)], before = ends[start - 2];
  return { start: before ? before.index + before[0].length : 0, end: ends[end - 1]?.index ?? text.length };
}

/** Only a new file gets no blank line first, and a text that lacks a final line end still lacks one. */
export function appended(text: string | undefined, lines: readonly string[]): string {
  if (text === undefined) return [...lines, ""].join("\n");
  const isEnded = text === "" || FINAL_LINE_END.test(text);
  return (isEnded ? [text, ...lines, ""] : [text, "", ...lines]).join(lineEndOf(text));
}

/** Undoes `appended`, also after the user has written more around those lines. */
export function withoutAppended(text: string, { start, end }: Range): string | undefined {
  const before = text.slice(0, start), after = text.slice(end).replace(/^[ \t]*(?:\r\n|\r|\n)?/, "");
  if (before === "") return after === "" ? undefined : after;
  const shorter = before.replace(FINAL_LINE_END, "");
  if (end === text.length) return shorter.replace(FINAL_LINE_END, "");
  const followsBlankLine = shorter === "" || FINAL_LINE_END.test(shorter);
  return (followsBlankLine ? shorter : before) + after;
}
