/** Finds the strings in the code that a message was printed from. */

import { sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { isProductCode } from "../../../files/types.ts";
import { wordsOf } from "../matching.ts";
import type { Corpus } from "./corpus.ts";
import { type Document, termKey } from "./document.ts";
import { termsOf } from "./terms.ts";

export interface Place {
  path: string;
  line: number;
}

const LITERAL = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`([^`]*)`/g;
/** What printf, `format` and interpolation fill in, and escapes. */
const PLACEHOLDER = /%(?:\(\w+\))?[-+#\d.*]*l{0,2}[a-zA-Z]|[$#]?\{[^{}]*\}|\$\w+|\\\([^()]*\)|\\./g;
const FEWEST_WORDS = 3;
const FEWEST_LETTERS = 12;
const FILES_TRIED = 12;
const LINES_TRIED = 8;
const LONGEST_LINE = 500;

/** The lines with the string that accounts for the most of `message`. */
export function sourcesOfMessage(corpus: Corpus, message: string, linesOf: (path: string) => string[]): Place[] {
  const words = wordsOf(message);
  if (words.length < FEWEST_WORDS) return [];
  const places = likelyLines(corpus, message);
  const fits = places.map(({ path, line }) => {
    const text = linesOf(path)[line - 1]?.slice(0, LONGEST_LINE) ?? "";
    return Math.max(0, ...Array.from(text.matchAll(LITERAL), ([literal]) => lettersShared(literal, words)));
  });
  const best = Math.max(FEWEST_LETTERS, ...fits);
  return places.filter((_, i) => fits[i] === best);
}

/** The lines of product code that have the most of a message's terms. Only these are read. */
function likelyLines(corpus: Corpus, message: string): Place[] {
  const terms = [...new Set(termsOf(message))].map((term) => termKey("text", term))
    .map((key) => ({ key, rarity: corpus.rarity(key) }));
  const files = new Map<Document, number>();
  for (const { key, rarity } of terms) {
    for (const document of corpus.holders(key).keys()) {
      if (isProductCode(document.file)) files.set(document, (files.get(document) ?? 0) + rarity);
    }
  }
  const lines = sortedBy(files, ([, worth]) => -worth).slice(0, FILES_TRIED).flatMap(([document]) => {
    const found = new Map<number, number[]>();
    for (const { key, rarity } of terms) {
      for (const line of new Set(document.linesWith(key))) found.set(line, [...found.get(line) ?? [], rarity]);
    }
    return [...found].filter(([, rarities]) => rarities.length >= FEWEST_WORDS)
      .map(([line, rarities]) => ({ path: document.file.path, line, worth: sumBy(rarities, (it) => it) }));
  });
  return sortedBy(lines, ({ worth }) => -worth).slice(0, LINES_TRIED);
}

/** The message must have the fixed pieces of the string in their order, or be a part of the string. */
function lettersShared(literal: string, message: readonly string[]): number {
  if (!literal.includes(" ")) return 0;
  const pieces = literal.split(PLACEHOLDER).map(wordsOf).filter((piece) => piece.length > 0), fixed = pieces.flat();
  if (fixed.length < FEWEST_WORDS) return 0;
  if (holdsInOrder(message, pieces)) return fixed.join("").length;
  return holdsInOrder(fixed, [message]) ? message.join("").length : 0;
}

function holdsInOrder(words: readonly string[], pieces: readonly (readonly string[])[]): boolean {
  const text = ` ${words.join(" ")} `;
  let at = 0;
  return pieces.every((piece) => {
    const sought = ` ${piece.join(" ")} `, found = text.indexOf(sought, at);
    at = found + sought.length - 1;
    return found !== -1;
  });
}
