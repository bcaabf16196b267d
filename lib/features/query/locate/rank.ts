/** Ranks files for a task by the text, the paths and the graph together. */

import { sortedBy } from "../../../base/order.ts";
import { nameOf, withoutExtension } from "../../../base/paths.ts";
import { isProductCode } from "../../../files/types.ts";
import type { Graph } from "../../../link/graph.ts";
import type { Key } from "../../../link/reads.ts";
import type { Corpus } from "./corpus.ts";
import { type Document, type FieldName, termKey } from "./document.ts";
import type { Task } from "./task.ts";

/** A term of the task, and how much a match of it counts. */
export interface WeighedTerm {
  term: string;
  key: Key;
  rarity: number;
}

/**
 * What one unit of each kind of evidence adds to a file's log-odds of being meant. All but `defined` were fitted to
 * commit subjects and the files that those commits changed; see docs/measurements.md.
 */
const WEIGHTS = {
  text: 0.15,
  passage: 0.31,
  identifiers: 0.28,
  defined: 0.1,
  path: 0.3,
  area: 0.39,
  mentioned: 2.4,
  tested: 0.05,
  neighbours: 0.09,
  size: 0.56,
  isAside: -1.65,
  isTest: -4.4,
};

/** The usual constants of BM25: how soon repeats stop counting, and how far length is held against a document. */
const [SATURATION, LENGTH_EFFECT] = [1.2, 0.75];
const PASSAGE_LINES = 12;
/** Passages are the costly evidence, so only this many files are searched for them. */
const SHORTLIST = 100;

export function weigh(corpus: Corpus, field: FieldName, terms: readonly string[]): WeighedTerm[] {
  return terms.map((term) => {
    const key = termKey(field, term);
    return { term, key, rarity: corpus.rarity(key) };
  });
}

/** BM25's worth of `count` matches in a text that is `relativeLength` times as long as the mean. */
export function saturated(count: number, relativeLength: number): number {
  return count * (SATURATION + 1) / (count + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength));
}

/** The files that match the task at all, the likeliest first, and how many there are. */
export function rankFiles(
  codebase: Graph,
  corpus: Corpus,
  task: Task,
): { total: number; best: { document: Document; score: number }[] } {
  const { documents } = corpus;
  const text = bm25(corpus, "text", task.words);
  const identifiers = bm25(corpus, "text", task.identifiers);
  const defined = bm25(corpus, "names", task.identifiers);
  const path = bm25(corpus, "path", [...task.words, ...task.identifiers, ...task.phrases]);
  const area = bm25(corpus, "path", task.area);
  const tested = fromTests(codebase, documents, text);
  const neighbours = fromNeighbours(codebase, documents, text);

  const matches = documents.flatMap((document, i) => {
    const { file } = document;
    const direct = WEIGHTS.text * text[i] + WEIGHTS.identifiers * identifiers[i] + WEIGHTS.defined * defined[i] +
      WEIGHTS.path * path[i] + WEIGHTS.area * area[i] +
      (task.paths.some((mentioned) => endsAlike(mentioned, file.path)) ? WEIGHTS.mentioned : 0);
    const linked = WEIGHTS.tested * tested[i] + WEIGHTS.neighbours * neighbours[i];
    const prior = WEIGHTS.size * Math.log(1 + file.lines) + (isProductCode(file) ? 0 : WEIGHTS.isAside) +
      (file.role === "test" && !task.isAboutTests ? WEIGHTS.isTest : 0);
    return direct > 0 ? { document, score: direct + linked + prior } : [];
  });
  const words = weigh(corpus, "text", task.words);
  const shortlist = sortedBy(matches, ({ score }) => -score).slice(0, SHORTLIST)
    .map(({ document, score }) => ({ document, score: score + WEIGHTS.passage * bestPassage(document, words) }));
  return { total: matches.length, best: sortedBy(shortlist, ({ score }) => -score) };
}

/** A score for each document, in the corpus's order. */
function bm25(corpus: Corpus, field: FieldName, terms: readonly string[]): number[] {
  const scores = corpus.documents.map(() => 0);
  const mean = corpus.meanLength(field);
  for (const { key, rarity } of weigh(corpus, field, terms)) {
    corpus.documents.forEach((document, i) => {
      const count = document.count(key);
      if (count > 0) scores[i] += rarity * saturated(count, document.lengths[field] / mean);
    });
  }
  return scores;
}

function endsAlike(mentioned: string, path: string): boolean {
  return `/${path}`.endsWith(`/${mentioned}`) || mentioned.endsWith(`/${path}`);
}

/** The worth of the most distinct terms that stand within a few lines of one another. */
function bestPassage(document: Document, words: readonly WeighedTerm[]): number {
  const worth = new Map<number, number>();
  for (const { key, rarity } of words) {
    // Passages overlap by half, so each line lies in two of them.
    let counted = -2;
    for (const line of document.linesWith(key)) {
      const last = Math.floor(2 * line / PASSAGE_LINES);
      for (let at = Math.max(counted + 1, last - 1); at <= last; at++) worth.set(at, (worth.get(at) ?? 0) + rarity);
      counted = last;
    }
  }
  return worth.values().reduce((best, value) => Math.max(best, value), 0);
}

/** Tests describe behaviour in the words of a bug report, so a file takes on the match of the test named after it. */
function fromTests(codebase: Graph, documents: readonly Document[], scores: readonly number[]): number[] {
  const stemOf = (path: string) => withoutExtension(nameOf(path)).replace(/^test_|[._-](?:test|spec)$|Tests?$/g, "");
  const inherited = new Map<string, number>();
  documents.forEach(({ file: { path, role } }, i) => {
    if (role !== "test") return;
    const stem = stemOf(path);
    for (const subject of codebase.filesReferredToIn(path).filter((it) => stemOf(it) === stem)) {
      inherited.set(subject, Math.max(inherited.get(subject) ?? 0, scores[i]));
    }
  });
  return documents.map(({ file }, i) => inherited.get(file.path) ?? scores[i] / 2);
}

/** The best match among the files that refer to a file, shared out over all that they refer to. */
function fromNeighbours(codebase: Graph, documents: readonly Document[], scores: readonly number[]): number[] {
  const shares = new Map<string, number>();
  documents.forEach(({ file }, i) => {
    const used = scores[i] > 0 ? codebase.filesReferredToIn(file.path) : [];
    for (const path of used) shares.set(path, Math.max(shares.get(path) ?? 0, scores[i] / Math.sqrt(used.length)));
  });
  return documents.map(({ file }) => shares.get(file.path) ?? 0);
}
