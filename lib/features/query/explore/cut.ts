/** Cuts passages to the lines that matter most. */

import type { Span } from "../../../base/cite.ts";
import { sortedBy } from "../../../base/order.ts";
import { methodsOf } from "./affinity.ts";
import type { Passage } from "./passage.ts";

/** A passage that weighs twice the bar gets this many lines more than one that just reaches it. */
const LINES_PER_BAR = 32;
const FEWEST_LINES = 9;
/** A small budget gets one line for each so many tokens, so that it still holds a piece of the first passage. */
const TOKENS_PER_FEWEST = 70;
const MOST_FOCUS = 12;
/** Each later line of the focus counts as this much further away. */
const LINES_PER_RANK = 2;
/** What follows a line tends to matter more than what leads up to it. */
const COST_OF_LOOKING_BACK = 1.3;
/** A cut that saves less than this share of a body is not worth the second call that it may cause. */
const LEAST_SAVING = 0.3;
/** A gap of no more lines than this is about as long as the note that would stand for it. */
const SHORTEST_GAP = 2;
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$))/;
/** The comment above a definition is shown with it if the definition weighs this many times the bar. */
const BARS_FOR_COMMENT = 2;
const LONGEST_COMMENT = 10;

/** Gives the lines to show of a passage, in order, when what weighs less than `bar` is left out. `text` is its file's. */
export function cutterOf(passage: Passage, text: readonly string[], budget: number): (bar: number) => number[] {
  const ranked = byRelevance(passage, text), fewest = Math.min(FEWEST_LINES, Math.ceil(budget / TOKENS_PER_FEWEST));
  const comment = passage.definition ? commentAbove(passage, text) : [];
  return (bar) => {
    if (passage.weight < bar) return [];
    const most = fewest + LINES_PER_BAR * (passage.weight / bar - 1);
    const hasComment = passage.weight >= BARS_FOR_COMMENT * bar && comment.length <= LONGEST_COMMENT;
    const body = most >= ranked.length * (1 - LEAST_SAVING) ? ranked : ranked.slice(0, most);
    const kept = [...hasComment ? comment : [], ...sortedBy(body, (line) => line)];
    return kept.flatMap((line, index) => {
      const next = kept[index + 1] ?? Infinity;
      return next - line - 1 <= SHORTEST_GAP ? linesIn({ start: line, end: next - 1 }) : line;
    });
  };
}

/** The first line, then those nearest to the focus. Of a type, only what stands before its methods or in the focus. */
function byRelevance({ definition, start, end, focus }: Passage, text: readonly string[]): number[] {
  const centres = [...focus.filter((line) => start <= line && line <= end).slice(0, MOST_FOCUS), start];
  const methods = definition ? methodsOf(definition) : [], firstMethod = Math.min(...methods.map((it) => it.start));
  const ofMethods = new Set(methods.flatMap((method) => commentAbove(method, text)));
  const distanceOf = (line: number) =>
    Math.min(
      ...centres.map((centre, rank) =>
        rank * LINES_PER_RANK + (line < centre ? (centre - line) * COST_OF_LOOKING_BACK : line - centre)
      ),
    );
  const lines = linesIn({ start, end }).filter((line) =>
    !ofMethods.has(line) && (line < firstMethod || centres.includes(line))
  );
  return sortedBy(lines, (line) => line === start ? -1 : distanceOf(line));
}

function commentAbove({ start }: Span, text: readonly string[]): number[] {
  let first = start;
  while (COMMENT.test(text[first - 2] ?? "")) first--;
  return linesIn({ start: first, end: start - 1 });
}

function linesIn({ start, end }: Span): number[] {
  return Array.from({ length: end - start + 1 }, (_, index) => start + index);
}

/** Ascending lines as runs without a gap. */
export function runsOf(lines: readonly number[]): Span[] {
  const runs: Span[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.end === line - 1) last.end = line;
    else runs.push({ start: line, end: line });
  }
  return runs;
}
