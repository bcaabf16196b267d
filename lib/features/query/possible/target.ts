/** The possible references to a whole target: a symbol with its overloads, a file or a folder. */

import type { CodeSymbol, Graph } from "../../../link/graph.ts";
import type { Target } from "../targets.ts";
import { possibleReferencesToFile } from "./files.ts";
import { type PossibleReference, ranked } from "./reference.ts";
import type { Search } from "./sought.ts";
import { calledName, isDistinctive } from "./spellings.ts";
import { possibleReferences } from "./symbols.ts";

/** One for each line, the likeliest first. For a file or folder, only those outside it. */
export function possibleReferencesTo(
  graph: Graph,
  { symbols, files }: Target,
  search: Search = {},
): PossibleReference[] {
  const own = new Set(files.map(({ path }) => path));
  const found = own.size === 0 ? symbols.flatMap((symbol) => possibleReferences(graph, symbol, search)) : [
    ...[...own].flatMap((path) => possibleReferencesToFile(graph, path)),
    ...symbols.flatMap((symbol) => throughSymbol(graph, symbol, own)),
  ];
  return ranked(graph, found.filter(({ path }) => !own.has(path)), new Set([...own, ...symbols.map((it) => it.path)]));
}

/** A file has many names, so only those that are its alone point to it. */
function throughSymbol(graph: Graph, symbol: CodeSymbol, own: ReadonlySet<string>): PossibleReference[] {
  if (symbol.isLocal) return [];
  const isTelling = isDistinctive(symbol.name) && graph.symbolsNamed(symbol.name).every(({ path }) => own.has(path));
  const found = possibleReferences(graph, symbol);
  if (isTelling) return found.filter(({ likelihood }) => likelihood === "likely" || likelihood === "plausible");
  return found.flatMap((it): PossibleReference | [] => {
    const isQualified = it.likelihood === "likely" && it.name !== calledName(symbol);
    return isQualified ? it : it.reason === "unresolved call" ? { ...it, likelihood: "remote" } : [];
  });
}
