/** Links one file against the outlines of the others. */

import { distinctBy } from "../base/collections.ts";
import { byLine, linkCalls } from "./edges/calls.ts";
import type { MethodSet } from "./edges/implied_relations.ts";
import { type ImportLinks, linkImports } from "./edges/imports.ts";
import { methodSetsIn } from "./edges/method_sets.ts";
import { linkProviders } from "./edges/providers.ts";
import { linkRelations } from "./edges/relations.ts";
import { linkUses } from "./edges/uses.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Reference, Relation, UnresolvedCall, Unsettled, Use } from "./graph.ts";
import { outlookOf } from "./outlook.ts";
import type { LinkedSymbol, Unit } from "./units.ts";

/** All that one file adds to the graph. */
export interface FileLinks extends ImportLinks {
  /** Each after the one that it stands in. */
  symbols: LinkedSymbol[];
  /** For those that have bases: the types in the codebase that they take members from, nearest first. */
  ancestors: Map<LinkedSymbol, LinkedSymbol[]>;
  calls: Reference[];
  unresolvedCalls: UnresolvedCall[];
  uses: Use[];
  /** By line, and each name once on a line. */
  unsettled: Unsettled[];
  relations: Relation[];
  methodSets: MethodSet[];
  outlook: string;
}

/** `evaluator` must be new, so that the links and the keys that they read owe nothing to another file's turn. */
export function linkFile(unit: Unit, evaluator: Evaluator): FileLinks {
  const { definitions } = unit.body;
  const derived = definitions.some(({ bases }) => bases) ? unit.symbols.filter((it) => it.definition.bases) : [];
  const ancestors = new Map(derived.map((type) => [type, evaluator.members.ancestorsOf(type)]));
  const { calls, unresolvedCalls, unsettled: doubtfulCalls } = linkCalls(unit, evaluator);
  const { uses, unsettled } = linkUses(unit, evaluator, calls);
  return {
    symbols: unit.symbolsAsDefined,
    ancestors,
    calls,
    unresolvedCalls,
    uses,
    unsettled: distinctBy([...doubtfulCalls, ...unsettled].sort(byLine), ({ line, name }) => `${line} ${name}`),
    ...linkImports(unit, evaluator.names, [...calls, ...uses]),
    relations: [...linkRelations(unit, evaluator), ...linkProviders(unit, evaluator)],
    methodSets: methodSetsIn(unit, evaluator),
    outlook: outlookOf(unit),
  };
}
