/** Members in a language where one name can mean several things, and the place where it stands says which. */

import type { Sort } from "../../languages/expr.ts";
import type { Evaluator } from "../evaluator.ts";
import type { LinkedSymbol } from "../units.ts";
import { mapOptions, NOT_KNOWN, type Value } from "../values.ts";

/** The member `name` of a value that is of the given sort. */
export function memberOfSort(of: Value, name: string, sort: Sort, evaluator: Evaluator): Value {
  if (of.is === "module") return evaluator.names.inNamespace(of.namespace, name, sort) ?? NOT_KNOWN;
  return mapOptions(evaluator.member(of, name) ?? NOT_KNOWN, (found) => {
    if (found.is !== "symbols") return found;
    const group = preferred(found.group.filter(({ kind }) => (kind === "field") === (sort === "field")));
    return group.length > 0 ? { ...found, group } : NOT_KNOWN;
  });
}

/** A type's own member hides those that implement interfaces. Among several of those, only the compiler can choose. */
function preferred(group: LinkedSymbol[]): LinkedSymbol[] {
  const own = group.filter(({ definition }) => definition.implementing === undefined);
  return own.length > 0 || group.length > 1 ? own : group;
}
