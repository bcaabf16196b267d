/** Asks where a value can have come from. It goes backwards, through the bodies of all callers at once. */

import { overlaps } from "../base/cite.ts";
import { memoize } from "../base/collections.ts";
import type { Expr } from "../languages/expr.ts";
import type { Call } from "../languages/facts.ts";
import type { Evaluator } from "../link/evaluator.ts";
import type { Graph, Reference } from "../link/graph.ts";
import { typeAmong } from "../link/inference/invocations.ts";
import { ANY } from "../link/reads.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../link/units.ts";
import { type Site, siteOf } from "../link/values.ts";
import type { Trait } from "./analysis.ts";
import { argumentOf, callsIn, isTrue, type PlacedCall } from "./calls.ts";
import { Lookup } from "./lookup.ts";
import type { Placed } from "./origins.ts";

const FARTHEST_SOURCE = 6;
const MOST_SOURCES = 200;

export class ValueTracer extends Lookup {
  constructor(
    evaluator: Evaluator,
    private readonly graph: Graph,
    /** The files that have one of the traits which the analysis at hand declares. */
    readonly unitsWith: (trait: Trait) => readonly Unit[],
  ) {
    super(evaluator);
  }

  /** The files, tests and examples aside, of each family in which one of them imports a library. */
  unitsUsing(library: Trait): Unit[] {
    const isOwn = ({ path }: Unit) => !this.isSample(path);
    const families = new Set(this.unitsWith(library).filter(isOwn).map(({ family }) => family));
    return families.size === 0
      ? []
      : [...this.index.units.values()].filter((it) => families.has(it.family) && isOwn(it));
  }

  /** Those of `unitsUsing` that have a second trait, which spares opening the bodies of the others. */
  candidatesUsing(library: Trait, trait: Trait): Unit[] {
    const candidates = new Set(this.unitsWith(trait));
    return this.unitsUsing(library).filter((unit) => candidates.has(unit));
  }

  /** What the callers of a function pass for the parameter that `expr` names. Undefined if it names none. */
  argumentsFor(expr: Expr, { unit }: Site): { argument: Expr; caller: PlacedCall }[] | undefined {
    if (expr.is !== "name" || expr.local === undefined) return undefined;
    const symbol = unit.symbolAt(unit.body.locals[expr.local].within);
    const value = symbol?.definition.value;
    const position = value?.is === "function" ? unit.body.functions[value.index].parameters.indexOf(expr.local) : -1;
    if (position === -1) return undefined;
    return this.#callersOf(symbol!).flatMap((caller) => {
      const argument = argumentOf(caller.call, position, expr.name);
      return argument ? { argument, caller } : [];
    });
  }

  /**
   * The callers of the function that a call stands in, by whether they may reach it. Empty unless it is under an `if`
   * on a parameter; a caller passes it by when it gives a constant that fails the test, or leaves such a default.
   */
  callersReaching({ call, site: { unit } }: PlacedCall): Map<boolean, PlacedCall[]> {
    const facts = call.function === undefined ? undefined : unit.body.functions[call.function];
    const tests = facts?.parameters.flatMap((index, position) => {
      const { name, fallback, branches = [], values, isReassigned } = unit.body.locals[index];
      if (isReassigned || values.some(({ is }) => is !== "parameter")) return [];
      return branches.filter((branch) => overlaps(branch, call)).map(({ when }) => ({
        name,
        position,
        fallback,
        when,
      }));
    }) ?? [];
    const symbol = tests.length > 0 ? unit.symbolAt(facts!.within) : undefined;
    if (!symbol || functionOf(symbol) !== facts) return new Map();
    return Map.groupBy(
      this.#callersOf(symbol),
      ({ call: given }) =>
        tests.every(({ name, position, fallback, when }) => {
          const maySpread = given.args.some(({ is }) => is === "unknown");
          return truthOf(argumentOf(given, position, name) ?? (maySpread ? undefined : fallback)) !== !when;
        }),
    );
  }

  readonly #callersOf = memoize((symbol: LinkedSymbol): PlacedCall[] => {
    const target = symbol.kind === "constructor" ? symbol.owner ?? symbol : symbol;
    // What a test passes says nothing of how the product uses its own function.
    const isTelling = ({ path }: Reference) => this.isSample(symbol.path) || !this.isSample(path);
    this.index.reads.add(ANY.reference, target.id);
    const edges = this.graph.callsTo(this.graph.symbolWithId(target.id)!);
    return [...Map.groupBy(edges.filter(isTelling), ({ path }) => path)].flatMap(
      ([path, edges]) => {
        const lines = new Set(edges.map(({ line }) => line));
        return callsIn(this.index.units.get(path)!, (name) => name === target.name)
          .filter(({ call: { callee } }) => "line" in callee && lines.has(callee.line));
      },
    );
  });

  /** Each expression that a value can have come from: through variables, parameters and the results of functions. */
  sourcesOf(expr: Expr, site: Site): Placed[] {
    const sources: Placed[] = [];
    // One object stands for every constant of the same text, so the place counts too.
    const placesSeen = memoize((_: Expr) => new Set<string>());
    let reached: Placed[] = [{ expr, site }];
    for (let distance = 0; distance < FARTHEST_SOURCE && reached.length > 0; distance++) {
      reached = reached.slice(0, MOST_SOURCES).flatMap((placed) => {
        const seen = placesSeen(placed.expr), place = `${placed.site.within} ${placed.site.unit.path}`;
        if (seen.has(place)) return [];
        seen.add(place);
        const earlier = this.#before(placed);
        if (!earlier) sources.push(placed);
        return earlier ?? [];
      });
    }
    return sources;
  }

  #before({ expr, site }: Placed): Placed[] | undefined {
    const passed = this.argumentsFor(expr, site);
    if (passed) return passed.map(({ argument, caller }) => ({ expr: argument, site: caller.site }));
    if (expr.is === "either") return expr.options.map((option) => ({ expr: option, site }));
    if (expr.is === "call") return this.#resultsOf(site.unit.body.calls[expr.index], site.unit);
    const values = this.#assignedTo(expr, site);
    if (values) return values;
    const origin = this.origins.follow(expr, site);
    return origin.expr === expr ? undefined : [origin];
  }

  /** Of a variable's values, the last call above its use; or all, where there is none. */
  #assignedTo(expr: Expr, site: Site): Placed[] | undefined {
    if (expr.is !== "name") return undefined;
    const { unit } = site;
    const assigned = expr.local === undefined
      ? this.#repeatsOf(unit).get(expr.name)
      : unit.body.locals[expr.local].values.map((value) => ({ expr: value, site }));
    const isAbove = ({ expr: value }: Placed) => value.is === "call" && unit.body.calls[value.index].start < expr.line;
    const latest = assigned?.findLast(isAbove);
    return latest ? [latest] : assigned;
  }

  /** The values of the variables that a file assigns more than once at its top level. */
  readonly #repeatsOf = memoize((unit: Unit): Map<string, Placed[]> => {
    const top = unit.body.definitions.filter(({ within, value }) => within === undefined && value);
    const repeated = [...Map.groupBy(top, ({ name }) => name)].filter(([, all]) => all.at(-1)!.isRepeat);
    return new Map(repeated.map(([name, all]) => [name, all.map(({ value }) => ({ expr: value!, site: { unit } }))]));
  });

  #resultsOf(call: Call, unit: Unit): Placed[] | undefined {
    const callee = this.evaluator.invocations.calleeOf(unit, call);
    const symbol = callee.is === "symbols" && !typeAmong(callee.group) ? callee.group.at(-1) : undefined;
    const value = symbol?.definition.value;
    if (value?.is !== "function") return undefined;
    return symbol!.unit.body.functions[value.index].results.map((expr) => ({ expr, site: siteOf(symbol!) }));
  }
}

/** What a constant comes to as a condition. */
function truthOf(expr: Expr | undefined): boolean | undefined {
  return expr?.is === "literal" && ["true", "false", "null"].includes(expr.value) ? isTrue(expr) : undefined;
}
