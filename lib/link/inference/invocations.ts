/** What calling something gives, and what a function that is passed along can expect to receive. */

import { firstOf, memoize } from "../../base/collections.ts";
import { CALLED, type Expr, type ExprOf } from "../../languages/expr.ts";
import { type Call, type FunctionFacts, isTypeKind } from "../../languages/facts.ts";
import type { Injection } from "../../languages/semantics.ts";
import type { Evaluator } from "../evaluator.ts";
import { Memo } from "../memo.ts";
import { PART } from "../reads.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import {
  external,
  instanceOf,
  mapOptions,
  NOT_KNOWN,
  optionsOf,
  outsideTypeName,
  siteOf,
  union,
  type Value,
  type ValueOf,
} from "../values.ts";
import { builtinResult, elementOf } from "./collections.ts";
import { applied } from "./generics.ts";
import { constructed } from "./optionals.ts";

type Signature = ValueOf<"function">;

export class Invocations {
  readonly #inferred = new Memo<FunctionFacts, Value>(NOT_KNOWN);
  readonly #declared = new Memo<FunctionFacts, Value>(NOT_KNOWN);
  readonly #suppliers = memoize((injection: Injection) => injection.suppliers((path) => this.#visibleIn(path)));

  constructor(private readonly evaluator: Evaluator) {}

  /** What a call's callee denotes. */
  calleeOf(unit: Unit, call: Call): Value {
    return this.evaluator.dispatchOf(unit).calleeOf(unit, call);
  }

  /** The result of one of a file's calls. */
  ofCall(unit: Unit, index: number): Value {
    const call = unit.facts.calls[index];
    if (call.form === "new" || call.form === "literal") {
      const { callee: of, typeArguments: args, within } = call, site = { unit, within };
      const made = this.evaluator.type(args ? { is: "generic", of, args } : of, site);
      return (made.is === "external" && this.#described(outsideTypeName(made), unit, call)) || made;
    }
    return this.evaluator.dispatchOf(unit).resultOf(unit, call);
  }

  /** The result of a call of an outside function that the language describes. */
  #described(name: string, unit: Unit, call: Call): Value | undefined {
    const result = unit.semantics.library?.functions?.get(name)?.result(call, unit.facts.calls);
    return result && this.evaluator.value(result, { unit, within: call.within });
  }

  /** What runs when a value is called: for a record, one of its fields. */
  callable(value: Value): Value {
    return mapOptions(
      value,
      (it) => it.is === "record" ? this.evaluator.content(this.evaluator.member(it, CALLED) ?? it) : it,
    );
  }

  /** The result of calling `callee` from `unit`. */
  resultOf(callee: Value, unit: Unit, call?: Call): Value {
    return mapOptions(this.callable(callee), (option) => {
      if (option.is === "external") {
        return (call && this.#described(option.name, unit, call)) ?? external(option.name, "()");
      }
      if (option.is === "builtin") return builtinResult(option, unit.semantics, () => this.#passedResult(unit, call));
      if (option.is === "signature") return this.evaluator.type(option.returns, option.site);
      const type = option.is === "symbols" ? typeAmong(option.group) : undefined;
      const { optionals } = unit.semantics;
      if (type && call && optionals) return constructed(type, call, optionals, this.evaluator.members);
      if (type) return instanceOf(type);
      const [signature] = fitting(this.signaturesOf(option, unit), call, (it) => it);
      if (!signature) return NOT_KNOWN;
      return this.#returnedBy(call ? applied(signature, unit, call, this.evaluator, () => true) : signature);
    });
  }

  #passedResult(unit: Unit, call: Call | undefined): Value | undefined {
    if (!call) return NOT_KNOWN;
    return call.args[0] && this.resultOf(this.evaluator.value(call.args[0], { unit, within: call.within }), unit);
  }

  #returnedBy(signature: Signature): Value {
    const facts = factsOf(signature);
    const { returns, results, within } = facts;
    const site = { ...signature.site, within };
    if (returns) return this.#declared.enter(facts, () => this.evaluator.type(returns, site));
    if (site.receiver && results.length > 0 && results.every(({ is }) => is === "self")) return site.receiver.self;
    const plain = { unit: site.unit, within };
    return this.#inferred.remember(facts, () => union(results.map((result) => this.evaluator.value(result, plain))));
  }

  /** The ways in which `callee` can be called, in the order declared. */
  signaturesOf(callee: Value, unit: Unit): Signature[] {
    const { evaluator } = this;
    switch (callee.is) {
      case "function":
        return signaturesIn(callee);
      case "symbols": {
        const type = typeAmong(callee.group);
        const group = type ? this.constructorsOf(type) : callee.group;
        return group.flatMap((symbol) => {
          const { type, value } = symbol.definition;
          const site = siteOf(symbol, callee.receiver);
          const declared = type ? optionsOf(evaluator.underlying(evaluator.type(type, site))) : [];
          const own = value?.is === "function" ? [evaluator.denote(value, site)] : [];
          return [...declared, ...own].flatMap(signaturesIn);
        });
      }
      case "instance": {
        const callMethod = unit.semantics.operators?.callMethod;
        const method = callMethod === undefined ? undefined : evaluator.member(callee, callMethod);
        if (method?.is === "symbols") return this.signaturesOf(method, unit);
        return optionsOf(evaluator.underlying(callee)).flatMap(signaturesIn);
      }
      case "super": {
        const base = evaluator.members.lineage(callee.self)[1];
        return base?.is === "instance" ? this.signaturesOf({ is: "symbols", group: [base.of] }, unit) : [];
      }
      case "union":
        return callee.options.flatMap((option) => this.signaturesOf(option, unit));
      default:
        return [];
    }
  }

  /** The constructors that a type declares, or else inherits. */
  constructorsOf(type: LinkedSymbol): LinkedSymbol[] {
    return firstOf(this.evaluator.members.lineage(instanceOf(type)), (ancestor) => {
      const own = ancestor.is === "instance" ? ancestor.of.membersOfKind("constructor") : [];
      return own.length > 0 ? own : undefined;
    }) ?? [];
  }

  /** What an untyped parameter receives. */
  received(unit: Unit, { function: index, position }: ExprOf<"parameter">): Value {
    const supplier = this.supplierOf(unit, index, position);
    if (supplier) return this.resultOf({ is: "symbols", group: [supplier] }, unit);
    return this.evaluator.dispatchOf(unit).received(unit, index, position);
  }

  /** The function whose result a framework passes as a parameter of one of a file's functions. */
  supplierOf(unit: Unit, functionIndex: number, position: number): LinkedSymbol | undefined {
    const { injection } = unit.semantics;
    if (!injection) return undefined;
    const facts = unit.facts.functions[functionIndex];
    const taker = unit.symbolAt(facts.within), parameter = unit.facts.locals[facts.parameters[position]];
    return taker && parameter && functionOf(taker) === facts
      ? this.#suppliers(injection)(taker, parameter.name)
      : undefined;
  }

  #visibleIn(path: string): LinkedSymbol[] {
    const { units, reads } = this.evaluator.index;
    const unit = units.get(path);
    reads.add(path, PART.outline);
    if (!unit) return [];
    return [...unit.bindings.keys(), ...unit.topLevel.keys()].flatMap((name) => {
      const value = this.evaluator.names.inFile(unit, name);
      return value?.is === "symbols" ? value.group : [];
    });
  }

  parameterType(signature: Signature, position: number): Value {
    const { parameters, within } = factsOf(signature);
    const parameter = signature.site.unit.facts.locals[parameters[Math.min(position, parameters.length - 1)]];
    if (!parameter?.type || (position >= parameters.length && !parameter.isRest)) return NOT_KNOWN;
    const type = this.evaluator.type(parameter.type, { ...signature.site, within });
    return parameter.isRest ? elementOf(this.evaluator.underlying(type)) : type;
  }

  /** What a context manager gives to its block: the result of its entering method, or else itself. */
  entered(manager: Value, unit: Unit): Value {
    return mapOptions(manager, (option) => {
      if (option.is === "instance" && option.pointerDepth) return { ...option, pointerDepth: option.pointerDepth - 1 };
      const method = firstOf(
        unit.semantics.operators?.enterMethods ?? [],
        (name) => this.evaluator.member(option, name),
      );
      return method?.is === "symbols" || method?.is === "function" ? this.resultOf(method, unit) : option;
    });
  }
}

/** Whether the result of a call is its first argument. */
export function passesThrough(callee: Value, { semantics }: Unit, { args }: Call): boolean {
  return callee.is === "external" && args.length > 0 && Boolean(semantics.library?.passThrough?.test(callee.name));
}

function factsOf({ site, index }: Signature): FunctionFacts {
  return site.unit.facts.functions[index];
}

/** A function, and the overloads that it lists. */
function signaturesIn(value: Value): Signature[] {
  if (value.is !== "function") return [];
  const { overloads } = factsOf(value);
  return overloads ? [value, ...overloads.map((index) => ({ ...value, index }))] : [value];
}

/** The type that calling this group would construct or convert to; a function of the same name comes first. */
export function typeAmong(group: readonly LinkedSymbol[]): LinkedSymbol | undefined {
  if (group.some(({ kind }) => kind === "function" || kind === "constant")) return undefined;
  return group.find(({ kind }) => kind === "class") ?? group.find(({ kind }) => isTypeKind(kind));
}

function isCompound(type: Expr | undefined): boolean {
  return type?.is === "collection" || type?.is === "function" || type?.is === "record";
}

/** Those of several overloads that can take the arguments of the call, or all if none can. */
export function fitting<T>(
  overloads: readonly T[],
  call: Call | undefined,
  signatureOf: (overload: T) => Signature | undefined,
): readonly T[] {
  if (!call || overloads.length < 2) return overloads;
  const given = call.args.length + (call.named?.length ?? 0);
  const shapes = overloads.map((overload) => {
    const signature = signatureOf(overload);
    const parameters = signature ? factsOf(signature).parameters.map((i) => signature.site.unit.facts.locals[i]) : [];
    const required = parameters.filter(({ fallback, isRest }) => !fallback && !isRest).length;
    const most = parameters.some(({ isRest }) => isRest) ? Infinity : parameters.length;
    const clashes = call.args.some((arg, i) =>
      arg.is === "text" && !parameters[i]?.isRest && isCompound(parameters[i]?.type)
    );
    return { overload, fits: required <= given && given <= most && !clashes };
  });
  const fit = shapes.filter(({ fits }) => fits);
  return fit.length > 0 ? fit.map(({ overload }) => overload) : overloads;
}
