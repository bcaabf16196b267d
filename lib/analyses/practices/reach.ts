/** Which tests reach which module, by the calls, uses and imports that resolve. */

import { type Cite, citeLine } from "../../base/cite.ts";
import { memoize } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { isCallableKind } from "../../languages/facts.ts";
import type { CodeSymbol, Graph } from "../../link/graph.ts";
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
  const isTestFile = memoize((path: string) => {
    const file = codebase.snapshot.files.get(path)!;
    return file.role === "test" && file.purpose === undefined;
  });
  // What a test refers to is reached in any case, so it need not be among these.
  const outgoing = new Map<CodeSymbol, CodeSymbol[]>();
  const named = new Set<CodeSymbol>();
  const testsOf = memoize((_: Module | undefined): ModuleReach["tests"] => []);
  for (const path of codebase.facts.keys()) {
    const isTest = isTestFile(path);
    const count = (target: string, line: number) => {
      const tests = testsOf(modules.moduleOf(target)), last = tests.at(-1);
      if (last?.cite.path === path) last.references++;
      else tests.push({ references: 1, cite: citeLine(path, line) });
    };
    codebase.visitReferences(path, (to, from, kind, line) => {
      // To name a type or a field runs no code.
      if (kind === "type" || kind === "import" || to.kind === "field") return;
      if (!(isTest || from?.isTest) || to.isTest) {
        while (from?.isLocal) from = from.owner;
        if (from && !outgoing.get(from)?.push(to)) outgoing.set(from, [to]);
        return;
      }
      named.add(to);
      if (!isTestFile(to.path)) count(to.path, line);
    });
    for (const edge of codebase.importsFrom(path)) if (isTest || edge.isTest) count(edge.to, edge.line);
  }
  const direct = new Set([...named].flatMap((symbol) => withConstructors(codebase, symbol)));
  const reached = closureOf(direct, outgoing, codebase);

  return modules.all.filter(({ kind }) => kind === "product").map((module) => {
    const functions = module.files.flatMap(({ path }) => codebase.symbolsIn(path))
      .filter(({ kind, isTest, isLocal }) => isCallableKind(kind) && !isTest && !isLocal);
    return {
      module,
      tests: sortedBy(testsOf(module), ({ references }) => -references, ({ cite }) => cite.path),
      functions: functions.length,
      direct: functions.filter((symbol) => direct.has(symbol)).length,
      reached: functions.filter((symbol) => reached.has(symbol)).length,
    };
  });
}

/** To make a value of a type runs its constructors, and makes a value of its ancestors too. */
function withConstructors(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  return [symbol, ...graph.ancestorsOf(symbol), ...symbol.members.filter(({ kind }) => kind === "constructor")];
}

/** A call of a method may run one that overrides it, if the type of that one is reached as well. */
function closureOf(
  start: ReadonlySet<CodeSymbol>,
  outgoing: ReadonlyMap<CodeSymbol, CodeSymbol[]>,
  graph: Graph,
): Set<CodeSymbol> {
  const overrides = graph.relations.filter(({ kind }) => kind === "overrides");
  const [byBase, byOwner] = [Map.groupBy(overrides, ({ to }) => to), Map.groupBy(overrides, ({ from }) => from.owner)];
  const reached = new Set(start);
  const followed = new Set<CodeSymbol>();
  for (const symbol of reached) {
    for (const to of outgoing.get(symbol) ?? []) {
      if (followed.has(to)) continue;
      followed.add(to);
      for (const next of withConstructors(graph, to)) reached.add(next);
    }
    for (const { from, to } of [...byBase.get(symbol) ?? [], ...byOwner.get(symbol) ?? []]) {
      if (reached.has(to) && reached.has(from.owner ?? to)) reached.add(from);
    }
  }
  return reached;
}
