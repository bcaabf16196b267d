/** Which tests reach which module, by the calls, uses and imports that resolve. */

import type { Cite } from "../../base/cite.ts";
import { countBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { isCallableKind } from "../../languages/facts.ts";
import type { CodeSymbol, Graph, Reference } from "../../link/graph.ts";
import type { Codebase } from "../codebase.ts";
import type { Module, ModuleMap } from "../modules/types.ts";

export interface ModuleReach {
  module: Module;
  /** The files whose tests refer to the module, with the first place in each; those that do so most come first. */
  tests: { references: number; cite: Cite }[];
  /** How many functions and methods it has. */
  functions: number;
  /** How many of them a test refers to itself. */
  direct: number;
  /** How many of them some chain of references leads to from a test. */
  reached: number;
}

/** The reach of the tests into each product module. */
export function testReach(codebase: Codebase, modules: ModuleMap): ModuleReach[] {
  const isTestFile = (path: string) => {
    const file = codebase.snapshot.files.get(path)!;
    return file.role === "test" && file.purpose === undefined;
  };
  // To name a type runs none of its code.
  const references = [...codebase.calls, ...codebase.uses.filter(({ kind }) => kind !== "type")];
  const fromTests = references.filter(({ path, from, to }) => (isTestFile(path) || from?.isTest) && !to.isTest);
  const imports = codebase.imports.filter(({ from, isTest }) => isTest || isTestFile(from));
  const places = Map.groupBy([
    ...fromTests.filter(({ to }) => !isTestFile(to.path)).map(({ path, line, to }) => ({ path, line, to: to.path })),
    ...imports.map(({ from, line, to }) => ({ path: from, line, to })),
  ], ({ to }) => modules.moduleOf(to));
  const direct = new Set(fromTests.flatMap(({ to }) => withConstructors(codebase, to)));
  const reached = closureOf(direct, references, codebase);

  return modules.all.filter(({ kind }) => kind === "product").map((module) => {
    const functions = module.files.flatMap(({ path }) => codebase.symbolsIn(path))
      .filter(({ kind, isTest }) => isCallableKind(kind) && !isTest);
    return {
      module,
      tests: byFile(places.get(module) ?? []),
      functions: functions.length,
      direct: functions.filter((symbol) => direct.has(symbol)).length,
      reached: functions.filter((symbol) => reached.has(symbol)).length,
    };
  });
}

function byFile(places: readonly { path: string; line: number }[]): ModuleReach["tests"] {
  const counts = countBy(places, ({ path }) => path);
  const firsts = new Map(places.toReversed().map(({ path, line }) => [path, line]));
  return sortedBy(counts, ([, count]) => -count, ([path]) => path)
    .map(([path, references]) => ({ references, cite: { path, start: firsts.get(path)!, end: firsts.get(path)! } }));
}

/** To make a value of a type runs its constructors, and makes a value of its ancestors too. */
function withConstructors(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  return [symbol, ...graph.ancestorsOf(symbol), ...symbol.members.filter(({ kind }) => kind === "constructor")];
}

/** A call of a method may run one that overrides it, if the type of that one is reached as well. */
function closureOf(start: ReadonlySet<CodeSymbol>, references: Reference[], graph: Graph): Set<CodeSymbol> {
  const outgoing = Map.groupBy(references, ({ from }) => from);
  const overrides = graph.relations.filter(({ kind }) => kind === "overrides");
  const [byBase, byOwner] = [Map.groupBy(overrides, ({ to }) => to), Map.groupBy(overrides, ({ from }) => from.owner)];
  const reached = new Set(start);
  for (const symbol of reached) {
    for (const { to } of outgoing.get(symbol) ?? []) for (const next of withConstructors(graph, to)) reached.add(next);
    for (const { from, to } of [...byBase.get(symbol) ?? [], ...byOwner.get(symbol) ?? []]) {
      if (reached.has(to) && reached.has(from.owner ?? to)) reached.add(from);
    }
  }
  return reached;
}
