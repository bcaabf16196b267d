/** A pattern is found in two steps, so that an edit repeats only the second and the edited file's share of the first. */

import type { Cite } from "../../base/cite.ts";
import { citeSymbol, type CodeSymbol } from "../../link/graph.ts";
import type { Codebase } from "../codebase.ts";
import type { FileShapes } from "./shapes.ts";

/** One occurrence of a pattern. */
export interface Instance {
  name: string;
  /** The definition at its centre. */
  symbol?: CodeSymbol;
  /** What takes part in it: implementations, entries, steps. */
  parts: string[];
  cite: Cite;
}

export interface Finder<Site = unknown> {
  /** What one file of the product adds. It is kept, so it is plain data but for symbols. */
  inFile?(file: FileShapes): Site[];
  gather(sites: Site[], codebase: Codebase): Instance[];
}

/** The sites of one file, for each finder in turn. */
export type PatternSites = unknown[][];

/** A definition, and what takes part in the pattern with it. */
export interface Centre {
  symbol: CodeSymbol;
  parts: readonly (CodeSymbol | string)[];
}

/** For a pattern that shows whole within one file. */
export function withinFiles(inFile: (file: FileShapes) => Centre[]): Finder<Centre> {
  return { inFile, gather: (sites) => sites.map(({ symbol, parts }) => instanceAt(symbol, parts)) };
}

/** One instance for each definition, with the parts of all its sites. */
export function merged(sites: readonly Centre[]): Instance[] {
  return [...Map.groupBy(sites, ({ symbol }) => symbol)]
    .map(([symbol, own]) => instanceAt(symbol, own.flatMap(({ parts }) => parts)));
}

/** An instance that centres on a definition. */
export function instanceAt(symbol: CodeSymbol, parts: readonly (CodeSymbol | string)[] = []): Instance {
  const names = [...new Set(parts)].map((part) => typeof part === "string" ? part : part.name);
  return { name: symbol.qualifiedName, symbol, parts: names, cite: citeSymbol(symbol) };
}
