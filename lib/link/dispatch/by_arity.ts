/** The usual calls: the callee is a value like any other, and the number of arguments chooses among its signatures. */

import { firstOf } from "../../base/collections.ts";
import { type Expr, UNKNOWN } from "../../languages/expr.ts";
import { type Call, type FunctionFacts, isCallableKind } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { applied } from "../inference/generics.ts";
import { fitting, passesThrough } from "../inference/invocations.ts";
import { Memo } from "../memo.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import { external, mapOptions, NOT_KNOWN, optionsOf, siteOf, type Value, type ValueOf } from "../values.ts";
import type { Dispatch } from "./dispatch.ts";

const NOT_CALLED: ReadonlySet<string> = new Set(["type", "interface", "namespace"]);

export class ByArity implements Dispatch {
  /** Whether functions of one name are distinct, as opposed to the signatures of one function. */
  protected readonly hasDistinctOverloads: boolean = false;
  readonly #expected = new Memo<FunctionFacts, Value>(NOT_KNOWN);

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
    const { evaluator } = this, { invocations } = evaluator, { library } = unit.semantics;
    const callee = invocations.callable(evaluator.content(this.calleeOf(unit, call)));
    const isFunction = call.args[position]?.is === "function";
    if (callee.is === "builtin") {
      if (library?.addsElements?.test(callee.name)) return callee.of.element;
      return position === 0 && isFunction ? callee : NOT_KNOWN;
    }
    if (callee.is === "external") {
      const type = library?.functions?.get(callee.name)?.parameters?.(call, unit.facts.calls)?.[position];
      return type ? evaluator.type(type, { unit, within: call.within }) : external(callee.name, `(${position})`);
    }
    // A literal is held to a type parameter's bound, and a function's parameters follow from the other arguments.
    const infersFrom = ({ is }: Expr) => isFunction && is !== "function";
    return firstOf(fitting(invocations.signaturesOf(callee, unit), call, (it) => it), (signature) => {
      const type = this.#parameterType(applied(signature, unit, call, evaluator, infersFrom), position);
      const isCallable = this.#describedIn(type) !== undefined || invocations.signaturesOf(type, unit).length > 0;
      return (isFunction ? isCallable : type.is !== "unknown" && type.is !== "primitive") ? type : undefined;
    }) ?? this.#describedParameter(callee, position) ?? NOT_KNOWN;
  }

  /** A parameter without a type has the one that is expected of it. */
  #parameterType(signature: ValueOf<"function">, position: number): Value {
    const { site: { unit }, index } = signature;
    const { parameters, expected } = unit.facts.functions[index];
    if (!expected || position >= parameters.length || unit.facts.locals[parameters[position]].type) {
      return this.evaluator.invocations.parameterType(signature, position);
    }
    return this.evaluator.denote({ is: "parameter", function: index, position }, { unit });
  }

  #describedIn(type: Value): ValueOf<"signature"> | undefined {
    return optionsOf(this.evaluator.underlying(type)).find((option) => option.is === "signature");
  }

  #describedParameter(callee: Value, position: number): Value | undefined {
    const described = this.#describedIn(callee);
    return described && this.evaluator.type(described.parameters[position] ?? UNKNOWN, described.site);
  }

  received(unit: Unit, functionIndex: number, position: number): Value {
    const { invocations } = this.evaluator, { library } = unit.semantics;
    const facts = unit.facts.functions[functionIndex], { expected, within } = facts;
    if (!expected) return NOT_KNOWN;
    const type = this.#expected.remember(facts, () => this.evaluator.type(expected, { unit, within }));
    if (type.is === "builtin") {
      const { elementPositions = {} } = library ?? {};
      const positions = Object.hasOwn(elementPositions, type.name) ? elementPositions[type.name] : [0];
      return positions.includes(position) && library?.visitsElements?.(type.name) ? type.of.element : NOT_KNOWN;
    }
    if (type.is === "external") return external(type.name, `(${position})`);
    const [signature] = invocations.signaturesOf(type, unit);
    if (signature) return invocations.parameterType(signature, position);
    return this.#describedParameter(type, position) ?? NOT_KNOWN;
  }

  overridden(method: LinkedSymbol, ancestors: readonly Value[]): LinkedSymbol | undefined {
    const group = this.evaluator.members.find(ancestors, method.name, NOT_KNOWN, false)?.group ?? [];
    const arityOf = (symbol: LinkedSymbol) => functionOf(symbol)?.parameters.length;
    return group.find((it) => arityOf(it) === arityOf(method)) ?? (this.hasDistinctOverloads ? undefined : group[0]);
  }
}
