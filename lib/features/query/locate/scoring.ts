/** How well a text matches the terms of a task. */

import { sumBy } from "../../../base/collections.ts";
import type { Key } from "../../../link/reads.ts";
import type { Corpus } from "./corpus.ts";
import { type Document, type FieldName, termKey } from "./document.ts";

/** How much each term counts by its place in the task. */
export type Query = ReadonlyMap<string, number>;

export type Scores = Map<Document, number>;

/** A term of the task, and how much a match of it counts. */
export interface WeighedTerm {
  term: string;
  key: Key;
  worth: number;
}

/** The usual constants of BM25: how soon repeats stop counting, and how far length is held against a document. */
const [SATURATION, LENGTH_EFFECT] = [1.2, 0.75];
const PASSAGE_LINES = 12;

export function weigh(corpus: Corpus, field: FieldName, query: Query): WeighedTerm[] {
  return Array.from(query, ([term, weight]) => {
    const key = termKey(field, term);
    return { term, key, worth: weight * corpus.rarity(key) };
  });
}

/** The worth of `count` matches in a text that is `relativeLength` times as long as the mean. */
export function saturated(count: number, relativeLength: number): number {
  return count * (SATURATION + 1) / (count + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength));
}

/** A score for each document that has one of the terms. */
export function bm25(corpus: Corpus, field: FieldName, query: Query): Scores {
  const scores = new Map<Document, number>(), mean = corpus.meanLength(field);
  for (const { key, worth } of weigh(corpus, field, query)) {
    for (const [document, count] of corpus.holders(key)) {
      add(scores, document, worth * saturated(count, document.lengths[field] / mean));
    }
  }
  return scores;
}

/** The worth of the most distinct terms that stand within a few lines of one another. The path is in every passage. */
export function bestPassage(document: Document, terms: readonly WeighedTerm[]): number {
  const passages = new Map<number, number>();
  const inPath = terms.filter(({ term }) => document.count(termKey("path", term)) > 0);
  for (const { key, worth } of terms.filter((it) => !inPath.includes(it))) {
    // Passages overlap by half, so each line lies in two of them.
    let counted = -2;
    for (const line of document.linesWith(key)) {
      const last = Math.floor(2 * line / PASSAGE_LINES);
      for (let at = Math.max(counted + 1, last - 1); at <= last; at++) add(passages, at, worth);
      counted = last;
    }
  }
  return sumBy(inPath, ({ worth }) => worth) + passages.values().reduce((best, value) => Math.max(best, value), 0);
}

export function add<Item>(scores: Map<Item, number>, item: Item, amount: number): void {
  scores.set(item, (scores.get(item) ?? 0) + amount);
}

export function raise<Item>(scores: Map<Item, number>, item: Item, least: number): void {
  scores.set(item, Math.max(scores.get(item) ?? 0, least));
}
