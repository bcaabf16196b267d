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
import type { RankedDefinition } from "./definitions.ts";
import { rankFiles } from "./rank.ts";
import { readTask } from "./task.ts";

/** Paths and signatures make shorter tokens than prose, which has about four characters to one. */
const CHARACTERS_PER_TOKEN = 3.5;
const CLOSING_LINE = 50;
const TOKENS_PER_FILE = 200;
const FEWEST_FILES = 5;
const MOST_FILES = 100;
const LONGEST_DOC = 80;

type Located = LocateAnswer["files"][number];

export function locate(codebase: Graph, written: string, budget: number, cache = KEEP_NOTHING): LocateAnswer {
  const ranked = rankFiles(codebase, corpusOf(codebase, cache), readTask(written));
  let room = budget * CHARACTERS_PER_TOKEN - CLOSING_LINE;
  const sizeOf = (file: Located) => sumBy(locatedLines(file), (line) => line.length + 1);

  // Paths first, so that a small budget still names the files; then symbols, most for the likeliest file.
  const shown = ranked.slice(0, Math.min(MOST_FILES, Math.max(FEWEST_FILES, Math.round(budget / TOKENS_PER_FILE))))
    .filter(({ document }) => (room -= document.file.path.length + 1) >= 0);
  const files = shown.map(({ document, score, definitions }, rank): Located => {
    const file: Located = { path: document.file.path, score: Number(score.toFixed(2)), symbols: [] };
    const most = Math.ceil(shown.length / 2 / Math.sqrt(rank + 1));
    for (const { symbol } of definitions.slice(0, most)) {
      const summary = { ...summarize(symbol), doc: symbol.doc && clip(symbol.doc, LONGEST_DOC) };
      const cost = sizeOf({ ...file, symbols: [summary] }) - file.path.length - 1;
      if (cost > room) break;
      room -= cost;
      file.symbols.push(summary);
    }
    return file;
  });
  return { files, omitted: ranked.length - files.length };
}

/** The definitions that a task is about, the likeliest first. */
export function rankDefinitions(codebase: Graph, written: string, cache = KEEP_NOTHING): RankedDefinition[] {
  const files = rankFiles(codebase, corpusOf(codebase, cache), readTask(written));
  return sortedBy(files.flatMap(({ definitions }) => definitions), ({ score }) => -score);
}

/** Whether a task has a URL, which only an analysed codebase can follow to its route. The analyses take time. */
export function needsRoutes(written: string): boolean {
  return readTask(written).urls.length > 0;
}
