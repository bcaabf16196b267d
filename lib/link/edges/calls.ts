/** Draws an edge from each call to its statically declared target, and counts the calls that have none. */

import type { Expr, ExprOf } from "../../languages/expr.ts";
import { type Call, isCallableKind } from "../../languages/facts.ts";
import { definitionBehind } from "../declarations.ts";
import type { Evaluator } from "../evaluator.ts";
import type { CodeSymbol, Confidence, Reference, UnresolvedCall } from "../graph.ts";
import { typeAmong } from "../inference/invocations.ts";
import type { LinkedSymbol, Unit } from "../units.ts";
import { optionsOf, type Value } from "../values.ts";

/** The calls of one file, by line. */
export function linkCalls(unit: Unit, evaluator: Evaluator): { calls: Reference[]; unresolvedCalls: UnresolvedCall[] } {
  const { path } = unit;
  const calls: Reference[] = [], unresolvedCalls: UnresolvedCall[] = [];
  for (const call of unit.facts.calls) {
    if (call.form === "literal" || call.form === "jsx") continue;
    const callee = evaluator.invocations.calleeOf(unit, call);
    if (callee.is === "external") continue;
    const name = calleeName(call.callee);
    const line = name?.line ?? call.start;
    const targets = targetsOf(callee, unit, call, evaluator);
    const from = unit.symbolAt(call.within);
    for (const { to, confidence } of targets) {
      calls.push({ path, line, from, to: definitionBehind(to, unit), confidence });
    }
    if (targets.length === 0 && name && isOpen(callee, name)) unresolvedCalls.push({ path, line, name: name.name });
  }
  const lastLineOf = new Map<CodeSymbol, number>();
  const isFirstOnLine = ({ to, line }: Reference) => lastLineOf.get(to) !== line && lastLineOf.set(to, line);
  return { calls: calls.sort(byLine).filter(isFirstOnLine), unresolvedCalls: unresolvedCalls.sort(byLine) };
}

export function byLine(a: { line: number }, b: { line: number }): number {
  return a.line - b.line;
}

/** The name that a callee ends in, type arguments aside. */
export function calleeName(callee: Expr): ExprOf<"name" | "member"> | undefined {
  if (callee.is === "generic" || callee.is === "element") return calleeName(callee.of);
  return callee.is === "name" || callee.is === "member" ? callee : undefined;
}

/** Whether the callee might yet be a definition. A parameter or local function is known not to be one. */
function isOpen(callee: Value, name: ExprOf<"name" | "member">): boolean {
  const isLocal = name.is === "name" && name.local !== undefined;
  const isUndecided = (it: Value) => it.is === "symbols" && it.group.length > 1 && isCallableKind(it.group[0].kind);
  return !isLocal && optionsOf(callee).some((it) => it.is === "unknown" || isUndecided(it));
}

function targetsOf(
  callee: Value,
  unit: Unit,
  call: Call,
  evaluator: Evaluator,
): { to: LinkedSymbol; confidence: Confidence }[] {
  const options = optionsOf(callee);
  const index = call.callee.is === "name" ? call.callee.local : undefined;
  const certainty: Confidence = options.length > 1 || index !== undefined ? "medium" : "high";
  // A variable that has the type of some function may hold any function of that type.
  const isTyped = index !== undefined && unit.facts.locals[index].type !== undefined;
  return options.flatMap((option) => {
    const base = option.is === "super" ? evaluator.members.lineage(option.self)[1] : undefined;
    const group = base?.is === "instance" ? [base.of] : option.is === "symbols" ? option.group : [];
    if (isTyped && !typeAmong(group)) return [];
    const candidates = declaredTargets(group, unit, call, evaluator);
    return candidates.slice(0, 1).map((to) => ({ to, confidence: candidates.length > 1 ? "medium" : certainty }));
  });
}

/** The members of a group that a call can mean, the likeliest first. */
function declaredTargets(
  group: readonly LinkedSymbol[],
  unit: Unit,
  call: Call,
  evaluator: Evaluator,
): readonly LinkedSymbol[] {
  const type = typeAmong(group);
  if (type) return unit.semantics.operators?.callingTypeConverts && call.form !== "new" ? [] : [type];
  if (group.length < 2) return group.filter(({ kind }) => kind !== "namespace");
  return evaluator.dispatchOf(unit).targetsAmong(group, call);
}
