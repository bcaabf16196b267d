/** Works out the names and variables that code gives to templates, also where it hands them to a function of its own. */

import { type Expr, type Field, lastName, SPREAD } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import { functionOf, type LinkedSymbol } from "../../../link/units.ts";
import { NOT_KNOWN, type Site, union, type Value } from "../../../link/values.ts";
import type { Wiring } from "../wiring.ts";
import { OBJECT, type Variables } from "./engine.ts";

/** A function as one call runs it. */
export interface Frame extends Site {
  /** What its parameters are given, by their names, in the frame of the `caller`. */
  arguments?: ReadonlyMap<string, Expr>;
  caller?: Frame;
}

type Entry = [name: string, value: Value];

/** The methods that add a variable to their receiver, by a name and a value or by a map. */
const SETTER = /^(?:Set|With|with|put|update|setdefault|addAttribute|addObject|setVariable)$/;
/** The functions that make one map of their arguments. */
const MERGING = /^(?:dict|array_merge|Context|RequestContext|get_context_data|of)$/;
const DEEPEST = 6;
const MOST_TEXTS = 8;

export class Contexts {
  constructor(private readonly file: Wiring) {}

  /** The constant texts that a value may be. */
  textsOf(expr: Expr | undefined, frame: Frame, depth = 0): string[] {
    if (!expr || depth > DEEPEST) return [];
    const passed = argumentFor(expr, frame), deeper = (it: Expr) => this.textsOf(it, frame, depth + 1);
    if (passed) return this.textsOf(passed, frame.caller!, depth + 1);
    if (expr.is === "text") return [expr.value];
    const call = expr.is === "call" ? frame.unit.facts.calls[expr.index] : undefined;
    if (call) return /^str(?:ing)?$/.test(lastName(call.callee) ?? "") ? deeper(call.args[0]) : [];
    if (expr.is === "concat") {
      const joined = (starts: string[], ends: string[]) => starts.flatMap((it) => ends.map((end) => it + end));
      return expr.parts.map(deeper).reduce((starts, ends) => joined(starts, ends).slice(0, MOST_TEXTS));
    }
    const options = expr.is === "either" ? expr.options : expr.is === "list" ? expr.items : valuesOfLocal(expr, frame);
    if (options) return options.flatMap(deeper).slice(0, MOST_TEXTS);
    const isNamed = expr.is === "name" || expr.is === "member" || expr.is === "instance";
    const text = isNamed ? this.file.origins.text(expr, frame) : undefined;
    return text === undefined ? [] : [text];
  }

  /** The constant texts among the arguments of a frame's call. */
  textsPassedTo({ arguments: given, caller }: Frame): string[] {
    return [...given?.values() ?? []].flatMap((it) => this.textsOf(it, caller!));
  }

  /** The variables that maps and objects hold between them, with `fields` as further ones. */
  variablesOf(exprs: readonly (Expr | undefined)[], frame: Frame, fields: readonly Field[] = []): Variables {
    const entries = exprs.flatMap((expr) => expr ? this.#entriesOf(expr, frame, 0) : []);
    return merged([...entries, ...this.#entriesIn(fields, frame, 0)]);
  }

  /** What the function adds to something in steps: `page.Set("user", user)`, `context["user"] = user`. */
  addedTo(target: Expr, frame: Frame): Variables {
    return merged(this.#addedTo(target, frame, 0));
  }

  /** What a function of the codebase returns, as variables. */
  returnedBy(symbol: LinkedSymbol): Variables {
    return merged(this.#returnedBy(symbol, 0));
  }

  #entriesOf(expr: Expr, frame: Frame, depth: number): Entry[] {
    if (depth > DEEPEST) return [];
    const deeper = (it: Expr) => this.#entriesOf(it, frame, depth + 1);
    if (expr.is === "record") return this.#entriesIn(expr.fields, frame, depth);
    if (expr.is === "either") return expr.options.flatMap(deeper);
    if (expr.is === "instance" && expr.value) return deeper(expr.value);
    const passed = argumentFor(expr, frame);
    const first = passed
      ? this.#entriesOf(passed, frame.caller!, depth + 1)
      : expr.is === "call"
      ? this.#madeBy(frame.unit.facts.calls[expr.index], frame, depth + 1)
      : valuesOfLocal(expr, frame)?.flatMap(deeper) ?? [];
    const object = this.#valueOf(expr, frame), isObject = object.is !== "unknown" && object.is !== "external";
    return [...first, ...this.#addedTo(expr, frame, depth + 1), ...isObject ? [[OBJECT, object] satisfies Entry] : []];
  }

  #entriesIn(fields: readonly Field[], frame: Frame, depth: number): Entry[] {
    return fields.flatMap(([name, value]): Entry[] =>
      name === SPREAD ? this.#entriesOf(value, frame, depth + 1) : [[name, this.#valueOf(value, frame)]]
    );
  }

  #madeBy(call: Call, frame: Frame, depth: number): Entry[] {
    const { callee, args, named = [], form } = call, name = lastName(callee) ?? "";
    if (name === "compact") return args.flatMap((it) => it.is === "text" ? [this.#variableNamed(it.value, frame)] : []);
    const own = this.file.symbolNamed(callee, frame);
    if (own && functionOf(own)) return this.#returnedBy(own, depth);
    const isMap = own ? form === "literal" && own.kind !== "struct" : form === "literal" || MERGING.test(name);
    return isMap
      ? [...args.flatMap((it) => this.#entriesOf(it, frame, depth)), ...this.#entriesIn(named, frame, depth)]
      : [];
  }

  #returnedBy({ unit, index: within, definition: { value } }: LinkedSymbol, depth: number): Entry[] {
    const results = value?.is === "function" ? unit.body.functions[value.index].results : [];
    return results.flatMap((it) => this.#entriesOf(it, { unit, within }, depth + 1));
  }

  #variableNamed(name: string, { unit, within }: Frame): Entry {
    const index = unit.facts.locals.findIndex((local) => local.name === `$${name}` && local.within === within);
    return [name, index === -1 ? NOT_KNOWN : this.file.evaluator.local(unit, index)];
  }

  #addedTo(target: Expr, frame: Frame, depth: number): Entry[] {
    const { mentions, calls } = frame.unit.body, path = pathOf(target, calls);
    if (path === undefined) return [];
    const isTarget = (expr: Expr) => `${pathOf(expr, calls)}.`.startsWith(`${path}.`);
    const stored = mentions.flatMap(({ value, storedIn, within }) =>
      within === frame.within && value.is === "record" && storedIn && isTarget(storedIn) ? value.fields : []
    );
    const setters = calls.filter(({ callee, within }) =>
      within === frame.within && callee.is === "member" && SETTER.test(callee.name) && isTarget(callee.of)
    );
    return [...this.#entriesIn(stored, frame, depth), ...setters.flatMap((it) => this.#setBy(it, frame, depth))];
  }

  #setBy({ args: [first, second], named = [] }: Call, frame: Frame, depth: number): Entry[] {
    if (!second) {
      return [...first ? this.#entriesOf(first, frame, depth + 1) : [], ...this.#entriesIn(named, frame, depth)];
    }
    return this.textsOf(first, frame).map((name) => [name, this.#valueOf(second, frame)]);
  }

  #valueOf(expr: Expr, frame: Frame): Value {
    const own = this.file.evaluator.value(expr, frame), passed = argumentFor(expr, frame);
    return passed && (own.is === "unknown" || own.is === "external") ? this.#valueOf(passed, frame.caller!) : own;
  }
}

/** Of the variables that share a name, the later hides the earlier. */
export function overlaid(...all: Variables[]): Variables {
  return new Map(all.flatMap((variables) => [...variables]));
}

/** An entry that is set in several places may have any of those values. */
function merged(entries: readonly Entry[]): Variables {
  const byName = Map.groupBy(entries, ([name]) => name);
  return new Map(byName.entries().map(([name, all]) => [name, union(all.map(([, value]) => value))]));
}

function argumentFor(expr: Expr, frame: Frame): Expr | undefined {
  return expr.is === "name" && expr.local !== undefined ? frame.arguments?.get(expr.name) : undefined;
}

function valuesOfLocal(expr: Expr, { unit }: Frame): Expr[] | undefined {
  return expr.is === "name" && expr.local !== undefined ? unit.facts.locals[expr.local].values : undefined;
}

/** How a variable, a member of one or a call is spelt. A setter gives back its receiver. */
function pathOf(expr: Expr, calls: readonly Call[]): string | undefined {
  let members = "";
  for (let steps = 0; steps < 100; steps++) {
    if (expr.is === "name") return expr.name + members;
    if (expr.is === "member") [members, expr] = [`.${expr.name}${members}`, expr.of];
    else if (expr.is !== "call") return undefined;
    else {
      const callee: Expr = calls[expr.index].callee;
      if (callee.is !== "member" || !SETTER.test(callee.name)) return `${expr.index}${members}`;
      expr = callee.of;
    }
  }
}
