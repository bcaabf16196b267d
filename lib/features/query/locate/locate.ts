/** `locate`: the files and symbols that a task is about, as an outline that fits a budget of tokens. */

import { sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { clip } from "../../../base/text.ts";
import type { Graph } from "../../../link/graph.ts";
import type { LocateAnswer } from "../answers.ts";
import { summarize } from "../lookup.ts";
import { KEEP_NOTHING } from "../query_cache.ts";
import { locatedLines } from "../render.ts";
import { corpusOf } from "./corpus.ts";
import { definitionsIn, type RankedDefinition } from "./definitions.ts";
import { rankFiles, weigh } from "./rank.ts";
import { readTask } from "./task.ts";

/** Paths and signatures make shorter tokens than prose, which has about four characters to one. */
const CHARACTERS_PER_TOKEN = 3.5;
const CLOSING_LINE = 50;
const TOKENS_PER_FILE = 200;
const FEWEST_FILES = 5;
const LONGEST_DOC = 80;
const FILES_SEARCHED = 20;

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
    for (const { symbol } of definitionsIn(codebase, document, terms).slice(0, most)) {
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

/** The definitions that a task is about, the likeliest first. */
export function rankDefinitions(codebase: Graph, written: string, cache = KEEP_NOTHING): RankedDefinition[] {
  const task = readTask(written), corpus = corpusOf(codebase, cache);
  const terms = weigh(corpus, "text", [...task.words, ...task.identifiers]);
  const found = rankFiles(codebase, corpus, task).best.slice(0, FILES_SEARCHED).flatMap(({ document, score }) => {
    const definitions = definitionsIn(codebase, document, terms);
    return definitions.map((it) => ({ ...it, score: score + it.score - definitions[0].score }));
  });
  return sortedBy(found, ({ score }) => -score);
}
