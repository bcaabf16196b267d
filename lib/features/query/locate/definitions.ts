/** Matches the definitions of one file against a task. */

import { memoizeWeakly } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import type { CodeSymbol, Graph } from "../../../link/graph.ts";
import { ownersByLine } from "../lookup.ts";
import type { Document } from "./document.ts";
import type { Lead } from "./leads.ts";
import { add, raise, saturated, type WeighedTerm } from "./scoring.ts";
import { termsOf } from "./terms.ts";

export interface RankedDefinition {
  symbol: CodeSymbol;
  /** Log-odds: only the differences between scores mean anything. */
  score: number;
  /** Its own lines that match the task, those of its members aside, the best first. */
  lines: number[];
}

export interface DefinitionMatch extends Omit<RankedDefinition, "score"> {
  /** BM25 of its own lines. */
  text: number;
  /** The worth of the terms in its name. */
  name: number;
  /** The strongest lead to one of its lines. */
  lead: number;
}

const USUAL_LINES = 40;

const termsOfName = memoizeWeakly(({ name }: CodeSymbol) => termsOf(name));

/** The definitions that have a term or a lead in their own lines. */
export function matchDefinitions(
  graph: Graph,
  document: Document,
  terms: readonly WeighedTerm[],
  leads: readonly Lead[],
): DefinitionMatch[] {
  const { path } = document.file;
  const owners = ownersByLine(graph.symbolsIn(path).filter(({ kind, owner }) => kind !== "field" || !owner));
  const text = new Map<CodeSymbol, number>(), name = new Map<CodeSymbol, number>();
  const worthOfLines = new Map<number, number>();
  for (const { term, key, worth } of terms) {
    for (const [symbol, lines] of Map.groupBy(document.linesWith(key), (line) => owners[line])) {
      if (!symbol) continue;
      add(text, symbol, worth * saturated(lines.length, (symbol.end - symbol.start + 1) / USUAL_LINES));
      if (termsOfName(symbol).includes(term)) add(name, symbol, worth);
      for (const line of new Set(lines)) add(worthOfLines, line, worth);
    }
  }
  const led = new Map<number, number>();
  for (const lead of leads) if (lead.path === path && lead.line) raise(led, lead.line, lead.strength);

  const lines = sortedBy(
    new Set([...led.keys(), ...worthOfLines.keys()]),
    (line) => -(led.get(line) ?? 0),
    (line) => -(worthOfLines.get(line) ?? 0),
    (line) => line,
  );
  return [...Map.groupBy(lines, (line) => owners[line])].flatMap(([symbol, lines]) =>
    symbol
      ? { symbol, lines, text: text.get(symbol) ?? 0, name: name.get(symbol) ?? 0, lead: led.get(lines[0]) ?? 0 }
      : []
  );
}
