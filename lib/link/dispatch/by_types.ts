/** Calls in which the types of the arguments choose among the functions that the callee names. */

import type { Call } from "../../languages/facts.ts";
import { functionOf, type Unit } from "../units.ts";
import type { Value } from "../values.ts";
import { ByArity } from "./by_arity.ts";
import { isPossible } from "./overloads.ts";

export class ByTypes extends ByArity {
  protected override readonly hasDistinctOverloads = true;

  override calleeOf(unit: Unit, call: Call): Value {
    const callee = super.calleeOf(unit, call);
    if (callee.is !== "symbols" || callee.group.length < 2 || !callee.group.every(functionOf)) return callee;
    const { overloads } = this.evaluator;
    const matches = overloads.match(callee.group.map((symbol) => ({ symbol, receiver: callee.receiver })), unit, call);
    const best = overloads.best(matches.filter(isPossible));
    return best.length === 0 ? callee : { ...callee, group: best.map(({ symbol }) => symbol) };
  }
}
