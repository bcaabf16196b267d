/** Text as search terms: the stems of its words, and each identifier of several words as a whole. */

import { stemmer } from "stemmer";
import { wordsOf } from "../matching.ts";

const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]{0,80}|\n/gu;
const MOST_REMEMBERED = 500_000;

/** Code repeats its identifiers, so each is split and stemmed once. */
const remembered = new Map<string, readonly string[]>();

/** A whole identifier is marked, so that `pre_set` is not the word `preset`. */
export function wholeTerm(words: readonly string[]): string {
  return `=${words.join("")}`;
}

export function isWholeTerm(term: string): boolean {
  return term.startsWith("=");
}

function termsOfIdentifier(identifier: string): readonly string[] {
  let terms = remembered.get(identifier);
  if (!terms) {
    const words = wordsOf(identifier);
    const stems = words.filter((word) => word.length > 1).map(stemmer);
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(identifier, terms = words.length > 1 ? [...stems, wholeTerm(words)] : stems);
  }
  return terms;
}

/** Calls `visit` with each term of `text` and its 1-based line. */
export function forEachTerm(text: string, visit: (term: string, line: number) => void): void {
  let line = 1;
  for (const identifier of text.match(IDENTIFIER) ?? []) {
    if (identifier === "\n") line++;
    else for (const term of termsOfIdentifier(identifier)) visit(term, line);
  }
}

export function termsOf(text: string): string[] {
  const terms: string[] = [];
  forEachTerm(text, (term) => terms.push(term));
  return terms;
}
