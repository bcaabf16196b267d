/** What the conventions of jobs and events share: finding the code that is handed over, and the edge to it. */

import { firstOf } from "../../../base/collections.ts";
import { type Expr, lastName, text } from "../../../languages/expr.ts";
import { type Call, isCallableKind, isTypeKind } from "../../../languages/facts.ts";
import type { Reference } from "../../../link/graph.ts";
import { type LinkedSymbol, localFunctionAt } from "../../../link/units.ts";
import { instanceOf, type Site } from "../../../link/values.ts";
import { citeCall, type PlacedCall } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Spot, Wiring } from "../wiring.ts";

/** The methods by which an object stands for a function. */
const CALLED = ["__invoke", "__call__", "call", "handle", "handleEvent"];

/** Where the name that a call calls stands. */
export function spotOfCall(placed: PlacedCall): Spot {
  return { ...placed.site, line: citeCall(placed).start };
}

/** Draws the edge to a job, in place of the plainer one that its name has on that line. */
export function enqueue(file: Wiring, spot: Spot, job: LinkedSymbol): void {
  const { links } = file, isOther = ({ line, to }: Reference) => line !== spot.line || to !== job;
  links.calls = links.calls.filter(isOther);
  links.uses = links.uses.filter(isOther);
  file.use("enqueue", spot, job);
}

/** Says that a definition handles an event. A test's listener does not count: the product would then depend on it. */
export function handles(file: Wiring, handler: LinkedSymbol, event: string): void {
  if (!file.isSample(handler.path)) file.giveName(handler, SPACE.event, event);
}

/** The type of the codebase that a value is, or is an instance of. */
export function typeOf(file: Wiring, expr: Expr | undefined, site: Site): LinkedSymbol | undefined {
  const value = expr && file.evaluator.value(expr, site);
  if (value?.is === "instance") return value.of;
  return value?.is === "symbols" ? value.group.find(({ kind }) => isTypeKind(kind)) : undefined;
}

/** The first of these methods that the instances of a type have. */
export function methodOf(file: Wiring, type: LinkedSymbol | undefined, names: string[]): LinkedSymbol | undefined {
  const { members } = file.evaluator;
  return type && firstOf(names, (name) => members.findInherited(instanceOf(type), name)?.group.find(isCallable));
}

/** The definition that runs when a value is called. A function without a name counts as the definition around it. */
export function handlerOf(file: Wiring, expr: Expr | undefined, site: Site): LinkedSymbol | undefined {
  if (!expr) return undefined;
  if (expr.is === "list") {
    const [object, name] = expr.items;
    return name?.is === "text" ? methodOf(file, typeOf(file, object, site), [name.value]) : undefined;
  }
  const maker = expr.is === "call" ? site.unit.facts.calls[expr.index].callee : undefined;
  if (maker?.is === "member" && maker.name === "bind") return handlerOf(file, maker.of, site);
  const named = file.symbolNamed(expr, site);
  if (named && isCallable(named)) return named;
  const value = file.evaluator.value(expr, site);
  if (value.is !== "function") return methodOf(file, typeOf(file, expr, site), CALLED);
  const { unit } = value.site;
  return named ?? localFunctionAt(unit, value.index) ?? unit.symbolAt(unit.facts.functions[value.index].within);
}

export interface Decoration extends PlacedCall {
  symbol: LinkedSymbol;
}

/** The decorators of a file whose last name is wanted, as calls. A bare one has no arguments. */
export function decorationsIn({ unit }: Wiring, wanted: RegExp): Decoration[] {
  const { definitions, calls } = unit.body;
  return definitions.flatMap(({ decorators = [], start }, within) =>
    decorators.map((it): Call => it.is === "call" ? calls[it.index] : { callee: it, args: [], start, end: start })
      .filter(({ callee }) => wanted.test(lastName(callee) ?? ""))
      .map((call) => ({ call, site: { unit, within }, symbol: unit.symbolAt(within) }))
  );
}

/** The items of a list, or else the one value. */
export function itemsOf(expr: Expr | undefined): Expr[] {
  return expr?.is === "list" ? expr.items : expr ? [expr] : [];
}

/** The keys and values of a record. */
export function entriesOf(expr: Expr | undefined): [key: Expr, value: Expr][] {
  return expr?.is === "record" ? expr.fields.map(([name, value], at) => [expr.keys?.[at] ?? text(name), value]) : [];
}

/** Whether the codebase defines what a call calls. A framework's name then means something else. */
export function isOwnCall(file: Wiring, { call, site }: PlacedCall): boolean {
  return file.evaluator.invocations.calleeOf(site.unit, call).is === "symbols";
}

function isCallable({ kind }: LinkedSymbol): boolean {
  return isCallableKind(kind);
}
