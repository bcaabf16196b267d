/** Ranks the definitions of one file for a task. */

import { sortedBy } from "../../../base/order.ts";
import type { CodeSymbol, Graph } from "../../../link/graph.ts";
import { ownersByLine } from "../lookup.ts";
import type { Document } from "./document.ts";
import { saturated, type WeighedTerm } from "./rank.ts";
import { termsOf } from "./terms.ts";

export interface RankedDefinition {
  symbol: CodeSymbol;
  /** Log-odds: only the differences between scores mean anything. */
  score: number;
  /** Its own lines that match the task, those of its members aside, the best first. */
  lines: number[];
}

const USUAL_LINES = 25;
const WORTH_OF_NAME = 2;
const WORTH_OF_MATCH = 0.3;

/** The definitions that have the terms in their own lines, the best first. */
export function definitionsIn(graph: Graph, document: Document, terms: readonly WeighedTerm[]): RankedDefinition[] {
  const owners = ownersByLine(
    graph.symbolsIn(document.file.path).filter(({ kind, owner }) => kind !== "field" || !owner),
  );
  const scores = new Map<CodeSymbol, number>(), worthOfLines = new Map<number, number>();
  for (const { term, key, rarity } of terms) {
    for (const [symbol, lines] of Map.groupBy(document.linesWith(key), (line) => owners[line])) {
      if (!symbol) continue;
      const inText = saturated(lines.length, (symbol.end - symbol.start + 1) / USUAL_LINES);
      const inName = termsOf(symbol.name).includes(term) ? WORTH_OF_NAME : 0;
      scores.set(symbol, (scores.get(symbol) ?? 0) + WORTH_OF_MATCH * rarity * (inText + inName));
      for (const line of new Set(lines)) worthOfLines.set(line, (worthOfLines.get(line) ?? 0) + rarity);
    }
  }
  const lines = sortedBy(worthOfLines.keys(), (line) => -worthOfLines.get(line)!, (line) => line);
  const linesOf = Map.groupBy(lines, (line) => owners[line]);
  return sortedBy(scores, ([, score]) => -score, ([{ start }]) => start)
    .map(([symbol, score]) => ({ symbol, score, lines: linesOf.get(symbol)! }));
}
