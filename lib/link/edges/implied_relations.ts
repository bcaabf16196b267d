/** Matches the method sets of all files, to find the interfaces that are implemented without saying so. */

import { sortedBy } from "../../base/order.ts";
import type { Relation } from "../graph.ts";

/** The methods of a type, inherited ones too. Two have the same shape when their parameter and result types agree. */
export interface MethodSet {
  id: string;
  methods: [name: string, id: string, shape: string][];
  /** Only an interface has this: the names of the methods that it takes from interfaces outside the codebase. */
  requires?: string[];
}

/** A relation between two symbols that are named by id. */
export type RelationRecord = [kind: Relation["kind"], from: string, to: string];

export function impliedRelations(sets: readonly MethodSet[]): RelationRecord[] {
  const types = sets.filter(({ requires }) => !requires)
    .map(({ id, methods }) => ({ id, methods: new Map(methods.map(([name, id, shape]) => [name, { id, shape }])) }));
  const havingMethod = Map.groupBy(
    types.flatMap((type) => [...type.methods.keys()].map((name) => ({ name, type }))),
    ({ name }) => name,
  );
  return sets.flatMap(({ id: to, methods: wanted, requires }) => {
    if (!requires) return [];
    const [candidates] = sortedBy(wanted.map(([name]) => havingMethod.get(name) ?? []), ({ length }) => length);
    return candidates.flatMap(({ type: { id: from, methods: own } }): RelationRecord[] => {
      const fits = wanted.every(([name, , shape]) => own.get(name)?.shape === shape);
      if (!fits || !requires.every((name) => own.has(name))) return [];
      const overrides = wanted.filter(([name, id]) => own.get(name)!.id !== id)
        .map(([name, id]): RelationRecord => ["overrides", own.get(name)!.id, id]);
      return [["implements", from, to], ...overrides];
    });
  });
}
