/**
 * What an analysis of the whole codebase must say of itself, so that its result can be kept. It runs again only when
 * something changes that it has read: a key of the index, the body of a file that it opened or cites, the list of the
 * files that have one of its traits, or its inputs.
 */

import type { Graph } from "../link/graph.ts";
import type { Unit } from "../link/units.ts";
import type { Catalog } from "../manifests/types.ts";
import type { EntryPoint } from "./codebase.ts";
import type { Lookup } from "./lookup.ts";
import type { ValueTracer } from "./value_tracer.ts";

/** Something that makes a file worth an analysis's look. It is tested once, while the file is linked. */
export interface Trait {
  name: string;
  test(unit: Unit, lookup: Lookup): boolean;
}

export interface AnalysisContext {
  graph: Graph;
  catalog: Catalog;
  entryPoints(): EntryPoint[];
}

/** Inputs and result are plain data, but for the symbols in the result. */
export interface Analysis<Result = unknown, Inputs = unknown> {
  name: string;
  traits: readonly Trait[];
  /** All that it takes from elsewhere than the index. */
  inputs(context: AnalysisContext): Inputs;
  run(tracer: ValueTracer, inputs: Inputs): Result;
}

/** One library's share of an analysis. */
export interface Detector<Found> {
  traits: readonly Trait[];
  find(tracer: ValueTracer): Found[];
}

export function importing(library: RegExp): Trait {
  return {
    name: `imports ${library.source}`,
    test: ({ facts }) => facts.imports.some(({ specifier }) => library.test(specifier)),
  };
}

/** A file has this if the callee of one of its calls ends in a wanted name. */
export function calling(what: string, isWanted: (name: string) => boolean): Trait {
  return { name: `calls ${what}`, test: (unit, lookup) => lookup.calleeNamesIn(unit).some(isWanted) };
}
