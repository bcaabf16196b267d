/** `locate`: the files and symbols that a task is about, as an outline that fits a budget of tokens. */

import { countBy, sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { clip } from "../../../base/text.ts";
import type { CodeSymbol, Graph } from "../../../link/graph.ts";
import type { LocateAnswer } from "../answers.ts";
import { ownersByLine, summarize } from "../lookup.ts";
import { KEEP_NOTHING } from "../query_cache.ts";
import { locatedLines } from "../render.ts";
import { corpusOf } from "./corpus.ts";
import type { Document } from "./document.ts";
import { rankFiles, saturated, weigh, type WeighedTerm } from "./rank.ts";
import { readTask } from "./task.ts";
import { termsOf } from "./terms.ts";

/** Paths and signatures make shorter tokens than prose, which has about four characters to one. */
const CHARACTERS_PER_TOKEN = 3.5;
const CLOSING_LINE = 50;
const TOKENS_PER_FILE = 200;
const FEWEST_FILES = 5;
const LONGEST_DOC = 80;
const USUAL_SYMBOL_LINES = 25;
const WORTH_OF_NAME = 2;

type Located = LocateAnswer["files"][number];

export function locate(codebase: Graph, written: string, budget: number, cache = KEEP_NOTHING): LocateAnswer {
  const task = readTask(written), corpus = corpusOf(codebase, cache);
  const { total, best } = rankFiles(codebase, corpus, task);
  const terms = weigh(corpus, "text", [...task.words, ...task.identifiers]);
  let room = budget * CHARACTERS_PER_TOKEN - CLOSING_LINE;
  const sizeOf = (file: Located) => sumBy(locatedLines(file), (line) => line.length + 1);

  // Paths first, so that a small budget still names the files; then symbols, most for the likeliest file.
  const shown = best.slice(0, Math.max(FEWEST_FILES, Math.round(budget / TOKENS_PER_FILE)))
    .filter(({ document }) => (room -= document.file.path.length + 1) >= 0);
  const files = shown.map(({ document, score }, rank): Located => {
    const file: Located = { path: document.file.path, score: Number(score.toFixed(2)), symbols: [] };
    const most = Math.ceil(shown.length / 2 / Math.sqrt(rank + 1));
    for (const symbol of rankSymbols(codebase, document, terms).slice(0, most)) {
      const summary = { ...summarize(symbol), doc: symbol.doc && clip(symbol.doc, LONGEST_DOC) };
      const cost = sizeOf({ ...file, symbols: [summary] }) - file.path.length - 1;
      if (cost > room) break;
      room -= cost;
      file.symbols.push(summary);
    }
    return file;
  });
  return { files, omitted: total - files.length };
}

/** The definitions of a file that have the terms in their own lines, those of their members aside. */
function rankSymbols(codebase: Graph, document: Document, terms: readonly WeighedTerm[]): CodeSymbol[] {
  const owners = ownersByLine(
    codebase.symbolsIn(document.file.path).filter(({ kind, owner }) => kind !== "field" || !owner),
  );
  const scores = new Map<CodeSymbol, number>();
  for (const { term, key, rarity } of terms) {
    for (const [symbol, count] of countBy(document.linesWith(key), (line) => owners[line])) {
      if (!symbol) continue;
      const inText = saturated(count, (symbol.end - symbol.start + 1) / USUAL_SYMBOL_LINES);
      const inName = termsOf(symbol.name).includes(term) ? WORTH_OF_NAME : 0;
      scores.set(symbol, (scores.get(symbol) ?? 0) + rarity * (inText + inName));
    }
  }
  return sortedBy(scores, ([, score]) => -score, ([{ start }]) => start).map(([symbol]) => symbol);
}
