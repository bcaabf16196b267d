/** Tells a name that is known to mean something else from one that may yet mean a definition of the codebase. */

import { type Expr, type ExprOf, lastName } from "../../languages/expr.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Doubt } from "../graph.ts";
import type { Unit } from "../units.ts";
import { isOutsideResult, optionsOf, type Site, type Value, type ValueOf } from "../values.ts";

/** The doubt about a name that denotes no symbol, or not only symbols; undefined if there is none. */
export function doubtAbout(
  name: ExprOf<"name" | "member">,
  denoted: Value,
  site: Site,
  evaluator: Evaluator,
): Doubt | undefined {
  const { unit } = site, { hasNominalTypes } = unit.semantics;
  const isUnknown = optionsOf(denoted).some(({ is }) => is === "unknown");
  if (name.is === "name") {
    if (name.local !== undefined) return undefined;
    const isFree = denoted.is === "external" && !hasNominalTypes && !unit.bindings.has(name.name);
    // It may be a member of a block's receiver whose type is not known.
    const isInBlock = denoted.is === "external" && !unit.bindings.has(name.name) &&
      name.receivers?.some((index) => isOpenValue(evaluator.local(unit, index)));
    return isUnknown || isFree || isInBlock ? "unbound name" : undefined;
  }
  if (denoted.is === "external" && unit.semantics.fileClasses?.test(lastName(name.of) ?? "")) return "unbound name";
  let doubt: Doubt | undefined;
  for (const receiver of optionsOf(evaluator.underlying(evaluator.value(name.of, site)))) {
    if (receiver.is === "record") {
      if (!hasNominalTypes && !isExplained(receiver, name.name, denoted)) return "unknown receiver";
    } else if (isUnknown) return "unknown receiver";
    // A function can be given any property.
    else if (receiver.is === "function" && !hasNominalTypes) return "unknown receiver";
    else if (receiver.is === "external") {
      const isOpen = hasNominalTypes ? isOutsideResult(receiver) : !isStandard(name.of, unit);
      if (isOpen) doubt = "outside receiver";
    } else if (denoted.is === "external" && !hasNominalTypes) doubt = "outside receiver";
  }
  return doubt;
}

/** A record's own field is just that. Nor does one that lacks it add doubt to a definition that was found beside it. */
function isExplained({ fields }: ValueOf<"record">, name: string, denoted: Value): boolean {
  return fields.some(([key]) => key === name) ||
    optionsOf(denoted).every(({ is }) => is !== "unknown" && is !== "external");
}

function isOpenValue(value: Value): boolean {
  return optionsOf(value).some((it) => it.is === "unknown" || (it.is === "external" && !it.isInstance));
}

/** Whether an expression is a path into the standard library, with no call on the way. */
function isStandard(expr: Expr, unit: Unit): boolean {
  if (expr.is === "member") return isStandard(expr.of, unit);
  if (expr.is !== "name" || expr.local !== undefined) return false;
  const binding = unit.bindings.get(expr.name);
  if (!binding) return unit.semantics.library?.globals?.has(expr.name) ?? false;
  const resolution = unit.resolutions[binding.index];
  return resolution.is === "external" && resolution.isStandard;
}
