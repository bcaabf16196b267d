/** One thing that stands in several places: a prototype and its definitions, a type and its extensions. */

import { isTypeKind } from "../../languages/facts.ts";
import type { CodeSymbol, Graph } from "../../link/graph.ts";
import type { Target } from "./targets.ts";

/** The targets, where those that are parts of one thing have become one. It goes by its definition, if there is one. */
export function joinParts(graph: Graph, targets: Target[]): Target[] {
  if (targets.length === 0 || targets.some(({ files }) => files.length > 0)) return targets;
  const named = targets.flatMap(({ symbols }) => symbols);
  const definitionsOf = (symbol: CodeSymbol) =>
    graph.relationsTo(symbol).filter(({ kind, from }) =>
      kind === "provides" && from.name === symbol.name &&
      (from.kind === symbol.kind || symbol.kind !== "field")
    ).map(({ from }) => from);
  const isAside = (symbol: CodeSymbol) => symbol.isExtension || definitionsOf(symbol).length > 0;
  if (!named.some(isAside)) return targets;

  const defined = new Set(named.flatMap(definitionsOf));
  const main = targets.filter(({ symbols }) => !symbols.every(isAside));
  const isOneThing = defined.size > 0
    ? new Set(named.map(({ qualifiedName }) => qualifiedName)).size === 1 &&
      main.every(({ symbols }) => symbols.some((it) => defined.has(it)))
    : main.length <= 1 && main.every(({ symbols }) => isTypeKind(symbols[0].kind)) &&
      named.every(({ qualifiedName }) => qualifiedName === named[0].qualifiedName);
  if (!isOneThing) return targets;
  const [first] = main.length === 1 ? main : targets.filter((it) => !main.includes(it));
  return [{ ...first, symbols: [...new Set([...first.symbols, ...named, ...defined])] }];
}
