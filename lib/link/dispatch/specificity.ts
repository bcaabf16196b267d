/** Chooses among overloads that suit the types of the arguments equally well, as Java, Kotlin and C# do. */

import { preferring, sumBy } from "../../base/collections.ts";
import { childrenOf, type Expr, isNull } from "../../languages/expr.ts";
import type { Call } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { functionOf, type Unit } from "../units.ts";
import { NOT_KNOWN, PRIMITIVE, type Site, type Value } from "../values.ts";
import { argumentType, localOf } from "./argument_types.ts";
import { IMPOSSIBLE, UNSURE } from "./conversions.ts";
import { shapeOf } from "./function_shapes.ts";
import type { Match, Passed } from "./overloads.ts";
import { spellingOf, takesNull } from "./written_types.ts";

/** How many calls and variables deep a lambda's result is searched for the lambda's own parameters. */
const DEEPEST_RESULT = 4;

const totalOf = ({ passed }: Match) => sumBy(passed, ({ distance }) => distance);

export class Specificity {
  readonly #site: Site;

  constructor(private readonly evaluator: Evaluator, private readonly unit: Unit, private readonly call: Call) {
    this.#site = { unit, within: call.within };
  }

  /** The best match, or all that may be it. */
  best(all: readonly Match[]): readonly Match[] {
    if (all.length < 2) return all;
    const { overloads } = this.evaluator, { callee } = this.call;
    const typeArity = ({ symbol }: Match) => overloads.typeParametersOf(symbol).length;
    let matches = callee.is === "generic" ? preferring(all, (it) => typeArity(it) === callee.args.length) : all;
    const ranked = overloads.best(matches);
    matches = matches.filter((it) =>
      ranked.includes(it) || (it.defaults === ranked[0].defaults && totalOf(it) === totalOf(ranked[0]))
    );
    const rules: ((match: Match) => boolean)[] = [
      (match) => match.passed.every((it) => this.#takesResultOfLambda(it) !== false),
      (match) => matches.every((other) => this.#isAsExact(match, other)),
      (match) => matches.every((other) => this.#isAsSpecific(match, other)),
      (match) =>
        typeArity(match) === 0 &&
        matches.every((other) => totalOf(match) === totalOf(other) && this.#isAsSpecific(match, other)),
    ];
    for (const rule of rules) if (matches.length > 1) matches = preferring(matches, rule);
    return matches;
  }

  /** Whether, wherever two matches differ, the first has the very type that the argument is declared with. */
  #isAsExact(match: Match, other: Match): boolean {
    return match.passed.every(({ arg, parameter, distance }, position) => {
      const alternative = other.passed[position];
      const written = spellingOf(parameter.type, match.symbol.facts);
      return written === spellingOf(alternative.parameter.type, other.symbol.facts) ||
        (distance < UNSURE && distance < alternative.distance) || written === this.#declaredSpelling(arg);
    });
  }

  /** Whether the first is sure to apply wherever two matches differ, and could pass its arguments on to the other. */
  #isAsSpecific(match: Match, other: Match): boolean {
    const conversions = this.evaluator.overloads.conversionsIn(this.unit.semantics);
    return match.passed.every((own, position) => {
      const alternative = other.passed[position];
      if (
        spellingOf(own.parameter.type, match.symbol.facts) ===
          spellingOf(alternative.parameter.type, other.symbol.facts)
      ) return true;
      if (own.distance === UNSURE) return false;
      if (own.distance !== alternative.distance) {
        return own.distance < alternative.distance && alternative.distance !== UNSURE;
      }
      if (own.arg?.is === "function") {
        return this.#takesResultOfLambda(own) === true && !this.#takesResultOfLambda(alternative);
      }
      if (own.type === alternative.type) return !takesNull(own.parameter.type) && takesNull(alternative.parameter.type);
      const steps = conversions.distance(own.declared, alternative.declared);
      return steps !== UNSURE && steps !== IMPOSSIBLE;
    });
  }

  /** How the type of a variable, a field or a method's result is written. */
  #declaredSpelling(arg: Expr | undefined): string | undefined {
    if (arg?.is !== "name" && arg?.is !== "member" && arg?.is !== "call") return undefined;
    const { evaluator, unit } = this;
    const local = localOf(arg, this.#site);
    if (local) return local.type && spellingOf(local.type, unit.facts);
    const found = arg.is === "call"
      ? evaluator.invocations.calleeOf(unit, unit.facts.calls[arg.index])
      : evaluator.denote(arg, this.#site);
    if (found.is !== "symbols" || found.group.length > 1) return undefined;
    const [symbol] = found.group;
    const type = arg.is === "call" ? functionOf(symbol)?.returns : symbol.definition.type;
    return type && spellingOf(type, symbol.facts);
  }

  /** Whether a parameter takes what the lambda that it is given returns; undefined if it may, or discards it. */
  #takesResultOfLambda({ arg, declared }: Passed): boolean | undefined {
    if (arg?.is !== "function") return undefined;
    const { semantics } = this.unit;
    const wanted = shapeOf(declared, semantics.library, this.evaluator)?.result ?? NOT_KNOWN;
    const given = this.#resultOfLambda(arg.index);
    if (given.is === "unknown") return undefined;
    if (given.is === "primitive") {
      return wanted.is === "unknown" && !wanted.typeParameter ? undefined : wanted.is === "primitive";
    }
    if (wanted.is === "primitive") return undefined;
    const steps = this.evaluator.overloads.conversionsIn(semantics).distance(given, wanted);
    return steps === UNSURE ? undefined : steps !== IMPOSSIBLE;
  }

  /** A primitive when it returns nothing. */
  #resultOfLambda(index: number): Value {
    const { results, within } = this.unit.facts.functions[index];
    if (results.length === 0) return PRIMITIVE;
    const result = results.find((it) => !isNull(it) && it.is !== "unknown" && this.#standsAlone(it, DEEPEST_RESULT));
    return result ? argumentType(result, { unit: this.unit, within }, this.evaluator) : NOT_KNOWN;
  }

  /** Whether an expression can be evaluated before the overload is chosen, which gives a lambda's parameters their types. */
  #standsAlone(expr: Expr, depth: number): boolean {
    const all = (parts: readonly Expr[]) => depth > 0 && parts.every((it) => this.#standsAlone(it, depth - 1));
    if (expr.is === "parameter" || expr.is === "function") return false;
    if (expr.is === "call") {
      const { callee, args, named = [], form } = this.unit.facts.calls[expr.index];
      return form === "new" || localOf(callee, this.#site)?.type !== undefined ||
        all([callee, ...args, ...named.map(([, value]) => value)]);
    }
    if (expr.is !== "name") return childrenOf(expr).every((it) => this.#standsAlone(it, depth));
    const local = localOf(expr, this.#site);
    if (local) return local.type !== undefined || all(local.values);
    return all((expr.receivers ?? []).flatMap((index) => this.unit.facts.locals[index].values));
  }
}
