/** What is parsed of a file that is too large to parse whole: its first and its last lines. */

import { linesOf } from "../../base/text.ts";
import type { Range } from "./tree/node.ts";

const HEAD_LINES = 500;
const TAIL_LINES = 100;
/** A dense line costs the parser some 400 bytes a character. */
const LONGEST_LINE = 10_000;
const STARTS_AT_TOP_LEVEL = /^[^\s)\]}]/;

/** The head and the tail, each to be parsed alone so that no definition is joined across the gap. */
export function windowsOf(source: string): Range[][] {
  const lines = linesOf(source);
  let offset = 0;
  const ranges = lines.map((line, row): Range => {
    const startIndex = offset;
    offset += line.length + 1;
    const [startPosition, endPosition] = [{ row, column: 0 }, { row: row + 1, column: 0 }];
    return { startIndex, endIndex: Math.min(offset, source.length), startPosition, endPosition };
  });
  const between = (from: number, to: number) =>
    ranges.slice(from, to).filter(({ startIndex, endIndex }) => endIndex - startIndex <= LONGEST_LINE);

  if (lines.length <= HEAD_LINES + TAIL_LINES) return [between(0, lines.length)].filter((window) => window.length > 0);
  // A tail that began inside a function would pass its locals off as definitions.
  let tail = lines.length - TAIL_LINES;
  while (tail < lines.length && !STARTS_AT_TOP_LEVEL.test(lines[tail])) tail++;
  return [between(0, HEAD_LINES), between(tail, lines.length)].filter((window) => window.length > 0);
}
