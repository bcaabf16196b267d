/** Puts together what each file shows of errors, logging, known APIs and tests. */

import { isProductCode } from "../../files/types.ts";
import { isTypeKind } from "../../languages/facts.ts";
import type { CodeSymbol, Graph } from "../../link/graph.ts";
import { TEST_RULES } from "./policy.ts";
import { inSourceOrder } from "./scope.ts";
import type { Errors, ErrorSites, ErrorType, Quality, QualitySites, TestCase } from "./types.ts";

/** `files` are in the order of their paths. */
export function gatherQuality(files: readonly QualitySites[], graph: Graph): Quality {
  return {
    errors: gatherErrors(files.map(({ errors }) => errors), graph),
    logCalls: files.flatMap(({ logCalls }) => logCalls),
    signals: files.flatMap(({ signals }) => signals),
    testCases: files.flatMap(({ testCases }) => testCases).map(withRule),
  };
}

/** A test case as it was before it was stored. */
export function withRule(test: QualitySites["testCases"][number]): TestCase {
  return { ...test, rule: TEST_RULES[test.rule] };
}

function gatherErrors(files: readonly ErrorSites[], graph: Graph): Errors {
  const thrown = files.flatMap((file) => file.thrown);
  const types = errorTypes(files, new Set(thrown.map(({ error }) => error)), graph);
  const known = new Set<unknown>(types.map(({ symbol }) => symbol));
  const sentinels = files.flatMap((file) => file.sentinels).filter(({ type }) => !type || known.has(type))
    .map(({ symbol, message }) => ({ symbol, message }));
  const values = new Set<unknown>(sentinels.map(({ symbol }) => symbol));
  const returned = files.flatMap((file) => file.returned)
    .filter(({ how, error }) => (how === "created" ? known : values).has(error));
  return { types, sentinels, raises: inSourceOrder([...thrown, ...returned]) };
}

/** A type is an error if it derives from one, or if the code throws it or a type that it derives from. */
function errorTypes(files: readonly ErrorSites[], thrown: ReadonlySet<unknown>, graph: Graph): ErrorType[] {
  const derived = new Map(files.flatMap(({ types }) => types).map((type) => [type.symbol, type]));
  const added = new Map(files.flatMap(({ addedBases }) => addedBases).map(({ symbol, base }) => [symbol, base]));
  const outsideOf = (type: CodeSymbol) => (derived.get(type)?.outside ?? []).concat(added.get(type) ?? []);
  const isRoot = (type: CodeSymbol) => outsideOf(type).length > 0 || (thrown.has(type) && type.kind !== "interface");
  const isError = (type: CodeSymbol) => isRoot(type) || graph.ancestorsOf(type).some(isRoot);
  const types = graph.symbols.filter(({ kind, isTest, path }) =>
    isTypeKind(kind) && !isTest && isProductCode(graph.snapshot.files.get(path)!)
  );
  return types.filter(isError).map((symbol) => {
    const written = derived.get(symbol)?.bases.filter(({ base, isExtended }) =>
      isExtended || (typeof base !== "string" && isError(base))
    ) ?? [];
    const bases = written.map(({ base }) =>
      base
    );
    return { symbol, bases: [...new Set([...bases, ...outsideOf(symbol)])] };
  });
}
