/** Chooses among functions of one name by the number, names and types of a call's arguments. */

import { firstOf, memoize, sumBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { type Expr, isNull, UNKNOWN } from "../../languages/expr.ts";
import type { Call, FunctionFacts, Local } from "../../languages/facts.ts";
import type { Semantics } from "../../languages/semantics.ts";
import type { Evaluator } from "../evaluator.ts";
import { elementOf } from "../inference/collections.ts";
import { declaredParameters, functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import { NOT_KNOWN, type Receiver, siteOf, type Value } from "../values.ts";
import { argumentType } from "./argument_types.ts";
import { Conversions, type Distance, IMPOSSIBLE, INFERRED, UNSURE } from "./conversions.ts";
import { spellingOf, takesNull } from "./written_types.ts";

/** A function that a call may mean. */
export interface Candidate {
  symbol: LinkedSymbol;
  receiver?: Receiver;
  /** The value that it extends, when it is called as an extension. */
  extended?: Value;
}

/** One argument, or the value that an extension is called on, as one candidate takes it. */
export interface Passed {
  arg?: Expr;
  parameter: Local;
  /** The type that it is passed as, and that type's description. */
  declared: Value;
  type: string;
  distance: Distance;
}

/** A candidate that takes as many arguments as were given. */
export interface Match extends Candidate {
  passed: Passed[];
  /** How many of its parameters take their default, or -1 if one takes any number of arguments. */
  defaults: number;
}

/** The parameters that the arguments in parentheses go to. */
export function parametersOf(unit: Unit, facts: FunctionFacts, isExtending: boolean): Local[] {
  return facts.parameters.filter((it) => !isExtending || it !== facts.receiver).map((it) => unit.facts.locals[it]);
}

/** The parameter for each argument, named ones last; undefined when the call cannot be to such a function. */
export function assignArguments({ args, named = [] }: Call, parameters: readonly Local[]): Local[] | undefined {
  const unnamed = parameters.filter(({ name }) => !named.some(([label]) => label === name));
  const rest = unnamed.findIndex(({ isRest }) => isRest);
  const assigned = [
    ...args.map((arg, position) => {
      const inTurn = rest === -1 ? position : Math.min(position, rest);
      const isTrailingBlock = arg.is === "function" && position === args.length - 1 && inTurn < unnamed.length &&
        skipsTo(unnamed.at(-1)!, unnamed[inTurn]);
      return unnamed.at(isTrailingBlock ? -1 : inTurn);
    }),
    ...named.map(([label]) => parameters.find((it) => (it.label ?? it.name) === label)),
  ];
  const isComplete = parameters.every((it) => it.fallback || it.isRest || assigned.includes(it));
  return isComplete && assigned.every((it) => it !== undefined) ? assigned : undefined;
}

/** Whether a block passes over the parameter in turn. The last one's type may be a function's under another name. */
function skipsTo(last: Local, inTurn: Local): boolean {
  if (inTurn.fallback && !last.fallback && !last.isRest) return true;
  return last.type?.is === "function" && inTurn.type?.is !== "function";
}

/** Whether all arguments may be of the types that are asked for. */
export function isPossible({ passed }: Match): boolean {
  return passed.every(({ distance }) => distance !== IMPOSSIBLE);
}

function isTyped(value: Value): boolean {
  return value.is === "instance" || value.is === "collection" || (value.is === "external" && value.isInstance === true);
}

function typesOf({ passed, defaults }: Match): string {
  return `${defaults} ${passed.map(({ type }) => type)}`;
}

export class Overloads {
  readonly conversionsIn = memoize(({ library }: Semantics) => new Conversions(this.evaluator, library));
  readonly #typeParameters = memoize(({ facts }: Unit) =>
    Map.groupBy(facts.locals.filter((local) => local?.typeParameter !== undefined), ({ within }) => within)
  );

  constructor(private readonly evaluator: Evaluator) {}

  /** The candidates that take as many arguments as the call gives, less those that a nearer one overrides. */
  match(candidates: readonly Candidate[], unit: Unit, call: Call): Match[] {
    const given = memoize((arg: Expr) => argumentType(arg, { unit, within: call.within }, this.evaluator));
    const matches = candidates.flatMap((candidate) => this.#match(candidate, unit, call, given) ?? []);
    if (matches.length < 2) return matches;
    const alike = Map.groupBy(matches, typesOf);
    return matches.filter((match) => {
      const rivals = alike.get(typesOf(match))!;
      return match.symbol.definition.overload !== undefined ||
        !rivals.slice(0, rivals.indexOf(match)).some((nearer) => this.#hides(nearer, match));
    });
  }

  /** Two functions whose parameters amount to the same may still differ in how those are written, as `T` and `T?` do. */
  #hides(nearer: Match, other: Match): boolean {
    if (!nearer.symbol.unit.semantics.library?.types?.functional) return true;
    if (nearer.receiver?.declarer.of === other.receiver?.declarer.of) {
      const [ours, theirs] = [nearer, other].map(({ symbol }) =>
        [
          this.typeParametersOf(symbol).length,
          ...declaredParameters(symbol).map(({ type }) => spellingOf(type, symbol.facts)),
        ].join()
      );
      return ours === theirs;
    }
    // An override spells out what its base has as type parameters.
    return nearer.passed.every(({ distance }, position) => distance === other.passed[position].distance);
  }

  /** The type parameters that a function declares itself. */
  typeParametersOf({ unit, index }: LinkedSymbol): readonly Local[] {
    return this.#typeParameters(unit).get(index) ?? [];
  }

  /** The best of some matches and then, if the types that are known do not settle it, its rivals. */
  best(matches: readonly Match[]): Match[] {
    const [first, ...others] = sortedBy(
      matches,
      ({ defaults }) => Number(defaults < 0),
      ({ passed }) => sumBy(passed, ({ distance }) => Math.min(distance, 1000)),
      ({ defaults }) => defaults,
    );
    // Overloads may differ in what types here do not tell, as a pointer from a reference.
    const isRival = (other: Match) =>
      typesOf(other) === typesOf(first) || first.passed.some(({ type, distance }, position) => {
        const alternative = other.passed[position];
        return type !== alternative.type && (distance === UNSURE || alternative.distance === UNSURE) &&
          distance >= UNSURE;
      });
    return first ? [first, ...others.filter(isRival)] : [];
  }

  /** The nearest method of some ancestors that has the name and the parameter types of `method`. */
  overridden(method: LinkedSymbol, ancestors: readonly Value[]): LinkedSymbol | undefined {
    const own = this.#parameterTypes(method);
    const isSame = (types: string[]) =>
      types.length === own.length && types.every((type, i) => type === own[i] || type.includes("unknown"));
    return firstOf(ancestors, (declarer) => {
      if (declarer.is !== "instance") return undefined;
      return this.evaluator.members.declared(declarer.of, method.name).find((other) =>
        other.kind === method.kind && other.visibility !== "private" && !other.definition.isStatic &&
        isSame(this.#parameterTypes(other, { self: declarer, declarer }))
      );
    });
  }

  #parameterTypes(symbol: LinkedSymbol, receiver?: Receiver): string[] {
    const conversions = this.conversionsIn(symbol.unit.semantics);
    return declaredParameters(symbol)
      .map(({ type = UNKNOWN }) => conversions.describe(this.evaluator.type(type, siteOf(symbol, receiver))));
  }

  /** The types that a call gives to the type parameters of a function, in so many words or by its arguments. */
  typeArguments(facts: FunctionFacts, home: Unit, unit: Unit, call: Call): Map<Local, Value> {
    const site = { unit, within: call.within };
    const bound = new Map<Local, Value>();
    const own = this.#typeParameters(home).get(facts.within) ?? [];
    if (own.length === 0) return bound;
    if (call.callee.is === "generic") {
      call.callee.args.slice(0, own.length).forEach((arg, i) => bound.set(own[i], this.evaluator.type(arg, site)));
      return bound;
    }
    const bind = (type: Expr | undefined, value: Value): void => {
      const local = type?.is === "name" && type.local !== undefined ? home.facts.locals[type.local] : undefined;
      if (type?.is === "collection" && value.is === "collection") bind(type.element, value.element);
      if (type?.is === "generic" && value.is === "collection") bind(type.args.at(-1), value.element);
      const isKnown = value.is === "instance" || value.is === "collection";
      if (local && isKnown && own.includes(local) && !bound.has(local)) bound.set(local, value);
    };
    const subject = facts.receiver === undefined ? undefined : this.subjectOf(unit, call);
    if (subject) bind(home.facts.locals[facts.receiver!].type, subject);
    assignArguments(call, parametersOf(home, facts, subject !== undefined))?.slice(0, call.args.length)
      .forEach(({ type, isRest }, position) => {
        const value = this.evaluator.value(call.args[position], site);
        bind(type, isRest && (value.is !== "collection" || value.name) ? { is: "collection", element: value } : value);
      });
    return bound;
  }

  /** The value, as opposed to a type, on which a call is made. */
  subjectOf(unit: Unit, call: Call): Value | undefined {
    const callee = call.callee.is === "generic" ? call.callee.of : call.callee;
    const subject = callee.is === "member" ? this.evaluator.value(callee.of, { unit, within: call.within }) : undefined;
    return subject?.is === "symbols" ? undefined : subject;
  }

  #match(candidate: Candidate, unit: Unit, call: Call, given: (arg: Expr) => Value): Match | undefined {
    const { symbol, receiver, extended } = candidate;
    const facts = functionOf(symbol);
    const parameters = facts ? parametersOf(symbol.unit, facts, extended !== undefined) : [];
    const assigned = facts && assignArguments(call, parameters);
    if (!assigned) return undefined;

    const { evaluator } = this;
    const conversions = this.conversionsIn(unit.semantics);
    const pass = (value: Value, declared: Value, parameter: Local, arg?: Expr): Passed => {
      const type = evaluator.underlying(declared);
      const distance = !arg || !isNull(arg)
        ? conversions.distance(evaluator.underlying(value), type)
        : takesNull(parameter.type)
        ? 0
        : conversions.fromNull(type);
      const isInferred = unit.semantics.library?.types?.prefersInference && isTyped(value) && type.is === "unknown" &&
        this.typeParametersOf(symbol).includes(type.typeParameter!);
      return {
        arg,
        parameter,
        declared: type,
        type: conversions.describe(type),
        distance: isInferred ? INFERRED : distance,
      };
    };
    const typeOf = ({ type }: Local) => type ? evaluator.type(type, siteOf(symbol, receiver)) : NOT_KNOWN;
    let isSpread = parameters.some(({ isRest }) => isRest);
    const passed = [...call.args, ...call.named?.map(([, arg]) => arg) ?? []].map((arg, position) => {
      const parameter = assigned[position], declared = typeOf(parameter), value = given(arg);
      const whole = pass(value, declared, parameter, arg);
      if (!parameter.isRest) return whole;
      const isAlone = assigned.indexOf(parameter) === assigned.lastIndexOf(parameter);
      const element = pass(value, elementOf(declared), parameter, arg);
      if (!isAlone || whole.distance === IMPOSSIBLE) return element;
      if (value.is !== "collection" && whole.distance === UNSURE) {
        return value.is === "external" && value.isInstance ? element : whole;
      }
      isSpread = false;
      return whole;
    });
    if (extended) {
      const parameter = symbol.unit.facts.locals[facts.receiver!];
      passed.unshift(pass(extended, typeOf(parameter), parameter));
    }
    return { ...candidate, passed, defaults: isSpread ? -1 : parameters.length - assigned.length };
  }
}
