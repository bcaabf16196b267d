/** Walks the graph backwards from what changed, to all the code that the change can reach. */

import { type Cite, citeLine } from "../../../base/cite.ts";
import { citeSymbol, type CodeSymbol, type Confidence, type Graph } from "../../../link/graph.ts";
import { callsReaching } from "../sites.ts";

/** A definition, or a place at the top level of a file, that a change reaches. */
export interface Reached {
  symbol?: CodeSymbol;
  /** The number of references between it and the change. */
  distance: number;
  /** The last of those references, or the definition itself at distance 0. */
  cite: Cite;
  /** The id of what that reference refers to. */
  via?: string;
  /** The weakest on the way. */
  confidence: Confidence;
}

export interface Reach {
  /** Each definition by its shortest way, the nearest first. */
  symbols: Map<CodeSymbol, Reached>;
  /** Every reference to something reached, the nearest first. A function that registers ten routes has one for each. */
  places: Reached[];
}

/** A definition that has itself changed. */
export function changedSymbol(symbol: CodeSymbol): Reached {
  return { symbol, distance: 0, cite: citeSymbol(symbol), confidence: "high" };
}

/** The imports of a file, one step from a change to it. */
export function importersOf(codebase: Graph, path: string): Reached[] {
  return codebase.importsOf(path)
    .map(({ from, line }) => ({ distance: 1, via: path, cite: citeLine(from, line), confidence: "high" }));
}

/** All that `starts` reach within `depth` references. */
export function reachFrom(codebase: Graph, starts: readonly Reached[], depth: number): Reach {
  const reach: Reach = { symbols: new Map(), places: [] };
  for (let distance = 0, frontier: Reached[] = []; distance <= depth; distance++) {
    const arrivals = [...starts.filter((start) => start.distance === distance), ...frontier];
    if (arrivals.length === 0 && starts.every((start) => start.distance < distance)) break;
    frontier = [];
    for (const arrival of [...arrivals.filter(isCertain), ...arrivals.filter((it) => !isCertain(it))]) {
      reach.places.push(arrival);
      if (!arrival.symbol || reach.symbols.has(arrival.symbol)) continue;
      reach.symbols.set(arrival.symbol, arrival);
      for (const dependant of dependantsOf(codebase, arrival.symbol, arrival)) frontier.push(dependant);
    }
  }
  return reach;
}

function isCertain({ confidence }: Reached): boolean {
  return confidence === "high";
}

/** What refers to `symbol`, one step further from the change than it is. */
export function dependantsOf(codebase: Graph, symbol: CodeSymbol, own: Reached): Reached[] {
  const { usesOf, relationsTo } = codebase;
  const step = { distance: own.distance + 1, via: symbol.id };
  const references = [...callsReaching(codebase, symbol), ...usesOf(symbol)].map((reference): Reached => ({
    ...step,
    symbol: reference.from,
    cite: citeLine(reference.path, reference.line),
    confidence: isCertain(own) ? reference.confidence : own.confidence,
  }));
  // An override must follow a change to the method itself, but not one to what that method calls.
  const derived = relationsTo(symbol).filter(({ kind }) => kind !== "overrides" || own.distance === 0)
    .map(({ from }) => from);
  // Reads of a field are not in the graph, so a change to one counts as a change to its type.
  const owners = symbol.kind === "field" && symbol.owner ? [symbol.owner] : [];
  const structural = [...derived, ...owners].map((it) => ({
    ...changedSymbol(it),
    ...step,
    confidence: own.confidence,
  }));
  return [...references, ...structural];
}
