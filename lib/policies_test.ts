/** A pattern that backtracks badly takes minutes on one of these lines, where all of them together take seconds. */

import assert from "node:assert/strict";
import { memoize } from "./base/collections.ts";

const POLICIES = new URL("../policies/", import.meta.url);
const MEGABYTE = 1024 * 1024;
const REPETITION = /(?<!\\)[*+]|\{\d*,\d*\}/;

/** How the patterns at some places are applied. Any other is searched for along the whole line. */
const FRAMES: [place: RegExp, frame: (source: string) => string][] = [
  [/^(practices|test_frameworks|called_from_outside)\.json/, (source) => `^(?:${source})$`],
  [/^secrets\.json\/(tokens|contexts)/, (source) => `^(?:${source})`],
  [/^reconcile\.json\/wording\/unclaimedBefore/, (source) => `(?<![\\w-])(?:${source})`],
];

/** Ends in what no pattern expects, so that a match fails as late as it can. */
const lineOf = memoize((unit: string) => `${unit.repeat(MEGABYTE / unit.length)}\0\n\0`);

/** Every string in `value`, keys included, with its place. */
function* stringsIn(value: unknown, place: string): Generator<[place: string, text: string]> {
  if (typeof value === "string") yield [place, value];
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    yield [place, key];
    yield* stringsIn(inner, `${place}/${key}`);
  }
}

/** Undefined for a glob or a sentence that is no regular expression. */
function compile(place: string, source: string): RegExp | undefined {
  const frame = FRAMES.find(([where]) => where.test(place))?.[1];
  try {
    return new RegExp(frame?.(source) ?? source, "i");
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
}

/** What most character classes take, and the pattern's own first words, which lead a match furthest in. */
function unitsFor(source: string): string[] {
  const words = source.replace(/\\[a-z]|\[[^\]]*\]/gi, " ").match(/[a-z_]{2,}/gi) ?? [];
  return [" ", "a", "1", "a./-", ...words.slice(0, 2)];
}

Deno.test("every pattern in policies/ gets through megabyte lines", () => {
  let tried = 0;
  for (const { name } of Deno.readDirSync(POLICIES)) {
    for (const [place, source] of stringsIn(JSON.parse(Deno.readTextFileSync(new URL(name, POLICIES))), name)) {
      const pattern = REPETITION.test(source) && compile(place, source);
      if (!pattern) continue;
      // A pattern that keeps a way back for each character overflows the engine's stack, which throws.
      for (const unit of unitsFor(source)) assert.doesNotThrow(() => pattern.test(lineOf(unit)), `${place}: ${source}`);
      tried++;
    }
  }
  assert.ok(tried > 300, `only ${tried} patterns were found`);
});
