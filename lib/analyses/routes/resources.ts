/** What Rails and Laravel share: resources that stand for several routes, and controllers that are named in strings. */

import type { LinkedSymbol, Unit } from "../../link/units.ts";
import { instanceOf } from "../../link/values.ts";
import { type Invocation, stepOf, type Term } from "./term.ts";
import type { Step } from "./types.ts";

export interface Action {
  name: string;
  methods: readonly string[];
  /** It is about one member of the collection. */
  isMember?: boolean;
  suffix?: string;
}

/** The strings of a list, or the one string. */
export function textsOf(term: Term | undefined): string[] {
  return term?.items.map(({ text }) => text) ?? [];
}

/** Whether `only` and `except` let an action through. */
export function isSelected(action: string, only: readonly Term[], except: readonly Term[]): boolean {
  const isIn = (terms: readonly Term[]) => terms.some((term) => textsOf(term).includes(action));
  return (only.length === 0 || isIn(only)) && !isIn(except);
}

/** The last class of a file whose name ends in `Controller`. */
export function controllerIn(unit: Unit | undefined): LinkedSymbol | undefined {
  return unit && unit.symbols.findLast(({ kind, name }) => kind === "class" && name.endsWith("Controller"));
}

/** A controller's action; `written` names it where the codebase does not define it. */
export function actionStep(
  controller: LinkedSymbol | undefined,
  action: string,
  written: string,
  call: Invocation,
): Step {
  const found = controller && call.tracer.evaluator.member(instanceOf(controller), action);
  return found?.is === "symbols" ? stepOf(found.group[0]) : { name: written, cite: call.cite };
}
