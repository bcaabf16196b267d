/** Calls that see only methods. Once the overload is chosen, its types give the result and the parameters of lambdas. */

import { type Call, type FunctionFacts, isTypeKind } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { elementOf } from "../inference/collections.ts";
import { passesThrough } from "../inference/invocations.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import {
  external,
  mapOptions,
  NOT_KNOWN,
  optionsOf,
  PRIMITIVE,
  type Site,
  siteOf,
  union,
  type Value,
} from "../values.ts";
import type { Dispatch } from "./dispatch.ts";
import { MethodLookup } from "./method_lookup.ts";
import { assignArguments, parametersOf } from "./overloads.ts";

/** The position of a `parameter` that stands for a lambda's receiver. */
const RECEIVER = -1;

interface Target {
  facts: FunctionFacts;
  site: Site;
}

export class ByMethodLookup implements Dispatch {
  readonly #methods: MethodLookup;

  constructor(private readonly evaluator: Evaluator) {
    this.#methods = new MethodLookup(evaluator);
  }

  calleeOf(unit: Unit, call: Call): Value {
    return this.#methods.callee(unit, call);
  }

  /** The overloads that are left are rivals, and none is likelier than another. */
  targetsAmong(): readonly LinkedSymbol[] {
    return [];
  }

  overridden(method: LinkedSymbol, ancestors: readonly Value[]): LinkedSymbol | undefined {
    return this.evaluator.overloads.overridden(method, ancestors);
  }

  /** The result of a call. Overloads that could not be told apart must agree on it. */
  resultOf(unit: Unit, call: Call): Value {
    const { evaluator } = this;
    const site = { unit, within: call.within };
    return mapOptions(this.calleeOf(unit, call), (callee) => {
      if (passesThrough(callee, unit, call)) return evaluator.value(call.args[0], site);
      if (callee.is === "symbols" && isTypeKind(callee.group[0].kind)) return evaluator.type(call.callee, site);
      if (callee.is !== "symbols" || !functionOf(callee.group[0])) {
        const held = evaluator.content(callee);
        const isAccessor = callee.is === "symbols" && evaluator.underlying(held).is !== "function";
        return isAccessor ? held : evaluator.invocations.resultOf(held, unit, call);
      }
      const results = union(this.#targets(callee, unit, call).map((target) => this.#returnedBy(target, unit)));
      return results.is === "union" && callee.group.length > 1 ? NOT_KNOWN : results;
    });
  }

  #returnedBy({ facts, site }: Target, unit: Unit): Value {
    if (facts.returns) return this.evaluator.type(facts.returns, site);
    const { value } = site.unit.facts.definitions[site.within!];
    return this.evaluator.invocations.resultOf(this.evaluator.denote(value!, site), unit);
  }

  /** The functions that a callee is, each at a site that knows the type arguments of this call. */
  #targets(callee: Value, unit: Unit, call: Call): Target[] {
    if (callee.is !== "symbols") return [];
    const [first] = callee.group;
    const group = isTypeKind(first.kind) ? first.membersOfKind("constructor") : callee.group;
    return group.flatMap((symbol) => {
      const facts = functionOf(symbol);
      if (!facts) return [];
      const typeArguments = this.evaluator.overloads.typeArguments(facts, symbol.unit, unit, call);
      return { facts, site: { ...siteOf(symbol, callee.receiver), typeArguments } };
    });
  }

  /** The type that a call expects of one of its arguments, if only one function can be meant. */
  expectedBy(unit: Unit, call: Call, position: number): Value {
    const [callee] = optionsOf(this.calleeOf(unit, call));
    if (callee.is === "builtin") return callee;
    if (callee.is === "external") return external(callee.name, `(${position})`);
    const isExtending = this.evaluator.overloads.subjectOf(unit, call) !== undefined;
    const types = this.#targets(callee, unit, call).flatMap(({ facts, site }) => {
      const parameter = assignArguments(call, parametersOf(site.unit, facts, isExtending))?.[position];
      if (!parameter?.type) return [];
      const type = this.evaluator.type(parameter.type, site);
      return parameter.isRest ? elementOf(type) : type;
    });
    return types.length === 1 ? types[0] : NOT_KNOWN;
  }

  /** What an untyped parameter of a lambda receives. A receiver that it turns out not to have is a primitive. */
  received(unit: Unit, functionIndex: number, position: number): Value {
    const { expected, within, parameters } = unit.facts.functions[functionIndex];
    const type = expected ? this.evaluator.type(expected, { unit, within }) : PRIMITIVE;
    if (type.is === "external") return external(type.name, `(${position})`);
    if (type.is === "builtin" && position !== RECEIVER) {
      const getsElement = unit.semantics.library?.visitsElements?.(type.name) && !type.of.key &&
        parameters.length === 1;
      return getsElement ? type.of.element : NOT_KNOWN;
    }
    const target = this.#signatureOf(type);
    if (position === RECEIVER && type.is !== "unknown" && target?.facts.receiver === undefined) return PRIMITIVE;
    const index = position === RECEIVER ? target?.facts.receiver : target?.facts.parameters[position];
    const declared = index === undefined ? undefined : target?.site.unit.facts.locals[index].type;
    return declared ? this.evaluator.type(declared, target!.site) : NOT_KNOWN;
  }

  /** A function type, or the one method that an interface leaves to be implemented. */
  #signatureOf(type: Value): Target | undefined {
    const underlying = this.evaluator.underlying(type);
    if (underlying.is === "function") {
      return { facts: underlying.site.unit.facts.functions[underlying.index], site: underlying.site };
    }
    if (type.is !== "instance") return undefined;
    const open = type.of.members.filter(({ definition }) => definition.isDeclaration);
    const facts = open.length === 1 ? functionOf(open[0]) : undefined;
    return facts && { facts, site: siteOf(open[0], { self: type, declarer: type }) };
  }
}
