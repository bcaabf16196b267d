/** The questions that detectors ask of the linked facts: who uses a library, and where a value can have come from. */

import { type Cite, overlaps } from "../../base/cite.ts";
import { firstOf, memoize, once } from "../../base/collections.ts";
import { childrenOf, type Expr, lastName } from "../../languages/expr.ts";
import type { Call } from "../../languages/facts.ts";
import type { Snapshot } from "../../snapshot/types.ts";
import type { Reference } from "../types.ts";
import { typeAmong } from "./invocations.ts";
import type { Origins, Placed } from "./origins.ts";
import { functionOf } from "./overloads.ts";
import { isInTestItem, type LinkedSymbol, symbolAround, type Unit } from "./units.ts";
import { instanceOf, type Site, siteOf } from "./values.ts";

/** A call with the place where it stands. */
export interface PlacedCall {
  call: Call;
  site: Site;
}

const FARTHEST_SOURCE = 6;
const MOST_SOURCES = 200;

export class Survey {
  readonly units: readonly Unit[];

  constructor(
    readonly origins: Origins,
    private readonly snapshot: Snapshot,
    private readonly edges: readonly Reference[],
  ) {
    this.units = [...origins.evaluator.names.units.values()];
  }

  /** Whether a file, or one line of it, belongs to a test or an example. */
  isSample(path: string, line?: number): boolean {
    if (line !== undefined && isInTestItem(this.origins.evaluator.names.units.get(path), line)) return true;
    const role = this.snapshot.files.get(path)?.role;
    return role === "test" || role === "example";
  }

  languageOf({ path }: Unit): string {
    return this.snapshot.files.get(path)!.language!;
  }

  /** The files, tests and examples aside, of each language in which one of them imports `library`. */
  unitsUsing(library: RegExp): Unit[] {
    const own = this.#ownUnits();
    const users = own.filter(({ facts }) => facts.imports.some(({ specifier }) => library.test(specifier)));
    const families = new Set(users.map(({ rules }) => rules));
    return own.filter(({ rules }) => families.has(rules));
  }

  readonly #ownUnits = once(() => this.units.filter(({ path }) => !this.isSample(path)));

  /** The way to the outside thing that `expr` is, with dots between its parts whatever the language. */
  outsideName(expr: Expr, site: Site): string | undefined {
    const name = this.origins.externalName(expr, site);
    return name && dotted(name);
  }

  /** The outside classes that a type derives from, however indirectly. */
  outsideBases(type: LinkedSymbol): string[] {
    return this.origins.evaluator.members.lineage(instanceOf(type))
      .flatMap((base) => base.is === "external" ? dotted(base.name).replace(/\(\)$/, "") : []);
  }

  /** The outside function or class that a call calls; for a class of the codebase, those that it derives from. */
  outsideTypes({ call: { callee }, site }: PlacedCall): string[] {
    const type = this.symbolNamed(callee, site);
    return type?.definition.bases ? this.outsideBases(type) : [this.outsideName(callee, site) ?? ""];
  }

  /** A type and its ancestors in the codebase, the nearest first. */
  ancestry(type: LinkedSymbol): LinkedSymbol[] {
    return this.origins.evaluator.members.lineage(instanceOf(type))
      .flatMap((base) => base.is === "instance" ? base.of : []);
  }

  /** The definition that `expr` names. */
  symbolNamed(expr: Expr, site: Site): LinkedSymbol | undefined {
    const denoted = this.origins.evaluator.denote(expr, site);
    return denoted.is === "symbols" ? denoted.group[0] : undefined;
  }

  /** The type of the codebase that a field's type is about, as `Item` is in `List<Item>`. */
  typeHeldBy(field: LinkedSymbol, type = field.definition.type): LinkedSymbol | undefined {
    if (!type) return undefined;
    const symbol = type.is === "name" || type.is === "member" ? this.symbolNamed(type, siteOf(field)) : undefined;
    return symbol ?? firstOf(childrenOf(type), (part) => this.typeHeldBy(field, part));
  }

  /** The decorators of a definition as calls, with the outside name of each. A bare one has no arguments. */
  decoratorsOf(symbol: LinkedSymbol): (PlacedCall & { name?: string })[] {
    const site = siteOf(symbol);
    return (symbol.definition.decorators ?? []).map((callee) => {
      const line = "line" in callee ? callee.line : symbol.start;
      const call = callee.is === "call" ? site.unit.facts.calls[callee.index] : undefined;
      return {
        call: call ?? { callee, args: [], start: line, end: line },
        site,
        name: this.outsideName(call?.callee ?? callee, site),
      };
    });
  }

  /** What the callers of a function pass for the parameter that `expr` names. Undefined if it names none. */
  argumentsFor(expr: Expr, { unit }: Site): { argument: Expr; caller: PlacedCall }[] | undefined {
    if (expr.is !== "name" || expr.local === undefined) return undefined;
    const symbol = symbolAround(unit, unit.facts.locals[expr.local].within);
    const value = symbol?.definition.value;
    const position = value?.is === "function" ? unit.facts.functions[value.index].parameters.indexOf(expr.local) : -1;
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
    const facts = call.function === undefined ? undefined : unit.facts.functions[call.function];
    const tests = facts?.parameters.flatMap((index, position) => {
      const { name, fallback, branches = [], values, isReassigned } = unit.facts.locals[index];
      if (isReassigned || values.some(({ is }) => is !== "parameter")) return [];
      return branches.filter((branch) => overlaps(branch, call)).map(({ when }) => ({
        name,
        position,
        fallback,
        when,
      }));
    }) ?? [];
    const symbol = tests.length > 0 ? symbolAround(unit, facts!.within) : undefined;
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

  readonly #edgesTo = once(() => Map.groupBy(this.edges, ({ to }) => to));

  readonly #callersOf = memoize((symbol: LinkedSymbol): PlacedCall[] => {
    const target = symbol.kind === "constructor" ? symbol.owner ?? symbol : symbol;
    // What a test passes says nothing of how the product uses its own function.
    const isTelling = ({ path }: Reference) => this.isSample(symbol.path) || !this.isSample(path);
    return [...Map.groupBy(this.#edgesTo().get(target)?.filter(isTelling) ?? [], ({ path }) => path)].flatMap(
      ([path, edges]) => {
        const lines = new Set(edges.map(({ line }) => line));
        return callsIn(this.origins.evaluator.names.units.get(path)!, (name) => name === target.name)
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
    if (expr.is === "call") return this.#resultsOf(site.unit.facts.calls[expr.index], site.unit);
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
      : unit.facts.locals[expr.local].values.map((value) => ({ expr: value, site }));
    const isAbove = ({ expr: value }: Placed) => value.is === "call" && unit.facts.calls[value.index].start < expr.line;
    const latest = assigned?.findLast(isAbove);
    return latest ? [latest] : assigned;
  }

  /** The values of the variables that a file assigns more than once at its top level. */
  readonly #repeatsOf = memoize((unit: Unit): Map<string, Placed[]> => {
    const top = unit.facts.definitions.filter(({ within, value }) => within === undefined && value);
    const repeated = [...Map.groupBy(top, ({ name }) => name)].filter(([, all]) => all.at(-1)!.isRepeat);
    return new Map(repeated.map(([name, all]) => [name, all.map(({ value }) => ({ expr: value!, site: { unit } }))]));
  });

  #resultsOf(call: Call, unit: Unit): Placed[] | undefined {
    const callee = this.origins.evaluator.invocations.calleeOf(unit, call);
    const symbol = callee.is === "symbols" && !typeAmong(callee.group) ? callee.group.at(-1) : undefined;
    const value = symbol?.definition.value;
    if (value?.is !== "function") return undefined;
    return symbol!.unit.facts.functions[value.index].results.map((expr) => ({ expr, site: siteOf(symbol!) }));
  }
}

function dotted(name: string): string {
  return name.replace(/^node:|^\\|^::/, "").replace(/::|\\/g, ".");
}

/** The calls of a file whose callee ends in a wanted name. This look at the spelling keeps detection cheap. */
export function callsIn(unit: Unit, isWanted: (name: string) => boolean): PlacedCall[] {
  return unit.facts.calls.filter(({ callee }) => isWanted(lastName(callee) ?? ""))
    .map((call) => ({ call, site: { unit, within: call.within } }));
}

/** The argument that a call gives by this name. */
export function keywordOf({ named }: Call, name: string): Expr | undefined {
  return named?.find(([key]) => key === name)?.[1];
}

/** The argument that a call gives at this position, or else by this name. */
export function argumentOf(call: Call, position: number, name: string): Expr | undefined {
  return call.args[position] ?? keywordOf(call, name);
}

/** Whether an argument is written as `true`. */
export function isTrue(expr: Expr | undefined): boolean {
  return expr?.is === "literal" && expr.value === "true";
}

/** What a constant comes to as a condition. */
function truthOf(expr: Expr | undefined): boolean | undefined {
  return expr?.is === "literal" && ["true", "false", "null"].includes(expr.value) ? isTrue(expr) : undefined;
}

/** Cites a call from the name that it calls, since one link of a chain starts where the whole chain does. */
export function citeCall({ call: { callee, start, end }, site }: PlacedCall): Cite {
  return { path: site.unit.path, start: callee.is === "member" ? callee.line : start, end };
}
