/** The usual calls: the callee is a value like any other, and the number of arguments chooses among its signatures. */

import { firstOf } from "../../base/collections.ts";
import { type Call, isCallableKind } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { fitting, passesThrough } from "../inference/invocations.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import { external, mapOptions, NOT_KNOWN, siteOf, type Value } from "../values.ts";
import type { Dispatch } from "./dispatch.ts";

const NOT_CALLED: ReadonlySet<string> = new Set(["type", "interface", "namespace"]);

export class ByArity implements Dispatch {
  /** Whether functions of one name are distinct, as opposed to the signatures of one function. */
  protected readonly hasDistinctOverloads: boolean = false;

  constructor(protected readonly evaluator: Evaluator) {}

  /** A module that gives a value in place of itself stands for that value. */
  calleeOf(unit: Unit, call: Call): Value {
    return mapOptions(
      this.evaluator.denote(call.callee, { unit, within: call.within }),
      (callee) => callee.is === "module" ? this.evaluator.names.wholeValue(callee.namespace) ?? NOT_KNOWN : callee,
    );
  }

  targetsAmong(group: readonly LinkedSymbol[], call: Call): readonly LinkedSymbol[] {
    const callables = group.filter(({ kind }) => isCallableKind(kind));
    if (callables.length === 0) return group.filter(({ kind }) => !NOT_CALLED.has(kind)).slice(0, 1);
    const implemented = callables.filter(({ definition }) => !definition.isDeclaration);
    if (implemented.length === 1 && !this.hasDistinctOverloads) return implemented;
    return fitting(callables, call, (symbol) => {
      const signature = symbol.definition.value && this.evaluator.denote(symbol.definition.value, siteOf(symbol));
      return signature?.is === "function" ? signature : undefined;
    });
  }

  resultOf(unit: Unit, call: Call): Value {
    const callee = this.evaluator.content(this.calleeOf(unit, call));
    if (passesThrough(callee, unit, call)) return this.evaluator.value(call.args[0], { unit, within: call.within });
    return this.evaluator.invocations.resultOf(callee, unit, call);
  }

  expectedBy(unit: Unit, call: Call, position: number): Value {
    const { invocations } = this.evaluator;
    const callee = this.evaluator.content(this.calleeOf(unit, call));
    if (callee.is === "builtin") return position === 0 ? callee : NOT_KNOWN;
    if (callee.is === "external") return external(callee.name, `(${position})`);
    return firstOf(fitting(invocations.signaturesOf(callee, unit), call, (it) => it), (signature) => {
      const type = invocations.parameterType(signature, position);
      return invocations.signaturesOf(type, unit).length > 0 ? type : undefined;
    }) ?? NOT_KNOWN;
  }

  received(unit: Unit, functionIndex: number, position: number): Value {
    const { invocations } = this.evaluator;
    const { expected, within } = unit.facts.functions[functionIndex];
    const type = expected ? this.evaluator.type(expected, { unit, within }) : NOT_KNOWN;
    if (type.is === "builtin") {
      return position === 0 && unit.semantics.library?.visitsElements?.(type.name) ? type.of.element : NOT_KNOWN;
    }
    if (type.is === "external") return external(type.name, `(${position})`);
    const [signature] = invocations.signaturesOf(type, unit);
    return signature ? invocations.parameterType(signature, position) : NOT_KNOWN;
  }

  overridden(method: LinkedSymbol, ancestors: readonly Value[]): LinkedSymbol | undefined {
    const group = this.evaluator.members.find(ancestors, method.name, NOT_KNOWN, false)?.group ?? [];
    const arityOf = (symbol: LinkedSymbol) => functionOf(symbol)?.parameters.length;
    return group.find((it) => arityOf(it) === arityOf(method)) ?? (this.hasDistinctOverloads ? undefined : group[0]);
  }
}
