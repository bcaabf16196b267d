/** Chooses a function by the labels of a call's arguments, in languages where those are part of its name. */

import { distinctBy, firstOf, preferring } from "../base/collections.ts";
import type { Call, Local } from "../languages/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import { functionOf, isPossible, type Match } from "./overloads.ts";
import type { LinkedSymbol, Unit } from "./units.ts";
import { NOT_KNOWN, type Value, type ValueOf } from "./values.ts";

type Group = ValueOf<"symbols">;

/**
 * Narrows a callee to the one function that takes the call's labels, which may be further up than the first of its
 * name. If none does, the function is from outside; if several do and the types do not tell, it is not known.
 */
export function byLabels(callee: Value, unit: Unit, call: Call, evaluator: Evaluator): Value {
  if (callee.is !== "symbols" || !callee.group.some(isFunction)) return callee;
  const isStatic = isOnType(unit, call, evaluator);
  const found = firstOf(groupsFrom(callee, unit, call, evaluator), (level) => {
    const fitting = level.group.filter((it) => (it.visibility !== "private" || it.unit === unit) && takes(it, call));
    const onSide = preferring(fitting, ({ definition }) => Boolean(definition.isStatic) === isStatic);
    // A protocol's requirement stands for its default, and the branches of an `#if` for one another.
    const declared = preferring(onSide, ({ definition }) => Boolean(definition.isDeclaration));
    const group = distinctBy(declared, ({ signature }) => signature);
    return group.length > 0 ? { ...level, group } : undefined;
  });
  return found && found.group.length > 1 ? byTypes(found, unit, call, evaluator) : found ?? NOT_KNOWN;
}

/** Overloads may differ in their result or in the type of a closure alone, which the arguments do not show. */
function byTypes(callee: Group, unit: Unit, call: Call, { overloads }: Evaluator): Value {
  const { group, receiver } = callee;
  const matches = group.flatMap((symbol) => overloads.match([{ symbol, receiver }], unit, call));
  const [best, ...rivals] = matches.length === group.length ? overloads.best(matches.filter(isPossible)) : [];
  const typesOf = ({ passed }: Match) => passed.map(({ type }) => type).join();
  const isClear = best && rivals.length === 0 && matches.every((it) => it === best || typesOf(it) !== typesOf(best));
  return isClear ? { ...callee, group: [best.symbol] } : NOT_KNOWN;
}

function isFunction(symbol: LinkedSymbol): boolean {
  return symbol.kind !== "property" && functionOf(symbol) !== undefined;
}

function isOnType(unit: Unit, { callee, within }: Call, evaluator: Evaluator): boolean {
  if (callee.is === "member") return evaluator.value(callee.of, { unit, within }).is === "symbols";
  return Boolean(unit.symbolAt(within)?.definition.isStatic);
}

/** The definitions of the callee's name, from the nearest outwards. */
function* groupsFrom(callee: Group, unit: Unit, call: Call, { members, openTypes }: Evaluator): Generator<Group> {
  const { name } = callee.group[0], { receiver } = callee;
  if (!receiver) return yield callee;
  const self = receiver.self.is === "instance" ? receiver.self : receiver.declarer;
  const lineage = members.lineage(self);
  const start = lineage.findIndex((type) => type.is === "instance" && type.of === receiver.declarer.of);
  for (const declarer of lineage.slice(Math.max(0, start))) {
    if (declarer.is !== "instance") continue;
    yield { is: "symbols", group: members.own(declarer.of, name) ?? [], receiver: { self, declarer } };
  }
  const global = call.callee.is === "name" ? openTypes.atTopLevel(unit, name) : undefined;
  if (global?.is === "symbols") yield global;
}

/** Whether a function has the labels of a call, and room for its arguments. */
export function takes(symbol: LinkedSymbol, { args, named = [] }: Call): boolean {
  if (!isFunction(symbol)) return false;
  const parameters = functionOf(symbol)!.parameters.map((index) => symbol.unit.facts.locals[index]);
  const labels = new Set(named.map(([label]) => label));
  const open = parameters.filter(({ label }) => label === undefined || !labels.has(label));
  if (parameters.length - open.length < labels.size) return false;

  // A closure after the parentheses drops the label of its parameter.
  const unlabelled = open.filter(({ label }) => label === undefined);
  const hasTrailing = args.at(-1)?.is === "function" && args.length > unlabelled.filter(isRequired).length;
  const missing = open.filter((it) => it.label !== undefined && isRequired(it)).length;
  const room = open.some(({ isRest }) => isRest) ? Infinity : unlabelled.length + Number(hasTrailing);
  return missing <= Number(hasTrailing) && args.length >= unlabelled.filter(isRequired).length &&
    args.length <= room && (open.length >= args.length || room === Infinity);
}

function isRequired({ fallback, isRest }: Local): boolean {
  return !fallback && !isRest;
}
