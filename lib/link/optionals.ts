/**
 * Values that may be missing, in a language where those have members of their own. An optional is the value that it
 * wraps, with a mark: so it passes for that value everywhere but where one of its own members is asked for.
 */

import { type Expr, type ExprOf } from "../languages/expr.ts";
import type { Call } from "../languages/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import { takes } from "./labels.ts";
import type { Members } from "./members.ts";
import { functionOf } from "./overloads.ts";
import type { LinkedSymbol } from "./units.ts";
import { mapOptions, optionsOf, type Site, union, type Value } from "./values.ts";

/** The value, marked as one that may be missing or as one that is there. */
export function marked(value: Value, isOptional: boolean): Value {
  return mapOptions(value, (it) => it.is === "instance" || it.is === "collection" ? { ...it, isOptional } : it);
}

function markOf(value: Value): boolean | undefined {
  const [first] = optionsOf(value);
  return first.is === "instance" || first.is === "collection" ? first.isOptional : undefined;
}

function isNull(expr: Expr): boolean {
  return expr.is === "literal" && expr.value === "null";
}

/** What a choice among `values` is. It may be missing if one of them may; of a value and its fallback, the latter. */
export function choiceAmong(values: Value[], { options, isFallback }: ExprOf<"either">, { unit }: Site): Value {
  if (!unit.rules.optional) return union(values);
  const mayBeMissing = options.map((option, i) => isNull(option) || markOf(values[i]) === true);
  return marked(union(values), mayBeMissing.slice(isFallback ? 1 : 0).includes(true));
}

/** The member that an optional has itself, from the language or from an extension in the codebase. */
export function memberOfOptional(of: Value, name: string, { unit }: Site, evaluator: Evaluator): Value | undefined {
  const { optional } = unit.rules;
  if (!optional) return undefined;
  const extensions = evaluator.openTypes.atTopLevel(unit, optional.type);
  const added = extensions?.is === "symbols" ? evaluator.members.findStatic(extensions.group, name) : undefined;
  if (!added && !optional.members.includes(name)) return undefined;
  const held = evaluator.content(of);
  if (!(markOf(held) ?? markOf(evaluator.underlying(held)))) return undefined;
  const own: Value = { is: "builtin", of: { is: "collection", element: marked(held, false) }, name };
  return optional.members.includes(name) ? own : added;
}

/** Whether a construction can give nothing: by a failable initializer, or as an enum's from its raw value. */
export function mayFail(type: LinkedSymbol, call: Call, members: Members): boolean {
  if (type.kind === "enum" && call.named?.[0]?.[0] === "rawValue") return true;
  return [type, ...members.ancestorsOf(type)].flatMap((it) => members.declared(it, "init"))
    .some((constructor) => functionOf(constructor)?.returns?.is === "either" && takes(constructor, call));
}
