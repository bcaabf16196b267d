/**
 * Values that may be missing, in a language where those have members of their own. An optional is the value that it
 * wraps, with a mark: so it passes for that value everywhere but where one of its own members is asked for.
 */

import { type ExprOf, isNull } from "../../languages/expr.ts";
import type { Call } from "../../languages/facts.ts";
import type { Optionals } from "../../languages/semantics.ts";
import type { Evaluator } from "../evaluator.ts";
import { declaredParameters, functionOf, type LinkedSymbol } from "../units.ts";
import { instanceOf, mapOptions, optionsOf, type Site, union, type Value } from "../values.ts";
import type { Members } from "./members.ts";

/** The value, marked as one that may be missing or as one that is there. */
export function marked(value: Value, isOptional: boolean): Value {
  return mapOptions(value, (it) => it.is === "instance" || it.is === "collection" ? { ...it, isOptional } : it);
}

function markOf(value: Value): boolean | undefined {
  const [first] = optionsOf(value);
  return first.is === "instance" || first.is === "collection" ? first.isOptional : undefined;
}

/** What a choice among `values` is. It may be missing if one of them may; of a value and its fallback, the latter. */
export function choiceAmong(values: Value[], { options, isFallback }: ExprOf<"either">, { unit }: Site): Value {
  if (!unit.semantics.optionals) return union(values);
  const mayBeMissing = options.map((option, i) => isNull(option) || markOf(values[i]) === true);
  return marked(union(values), mayBeMissing.slice(isFallback ? 1 : 0).includes(true));
}

/** The member that an optional has itself, from the language or from an extension in the codebase. */
export function memberOfOptional(of: Value, name: string, { unit }: Site, evaluator: Evaluator): Value | undefined {
  const { optionals } = unit.semantics;
  if (!optionals) return undefined;
  const extensions = evaluator.scopesOf(unit).atTopLevel(unit, optionals.type);
  const added = extensions?.is === "symbols" ? evaluator.members.findStatic(extensions.group, name) : undefined;
  if (!added && !optionals.members.includes(name)) return undefined;
  const held = evaluator.content(of);
  if (!(markOf(held) ?? markOf(evaluator.underlying(held)))) return undefined;
  const own: Value = { is: "builtin", of: { is: "collection", element: marked(held, false) }, name };
  return optionals.members.includes(name) ? own : added;
}

/** What a call that constructs `type` gives. */
export function constructed(type: LinkedSymbol, call: Call, optionals: Optionals, members: Members): Value {
  const named = (name: string) =>
    [type, ...members.ancestorsOf(type)].flatMap((it) => members.declared(it, name))
      .map((method) => ({ parameters: declaredParameters(method), returns: functionOf(method)?.returns }));
  return marked(instanceOf(type), optionals.mayFail(type.definition, call, named));
}
