/** The callbacks that run before a Rails action: those of its controller, its ancestors and their concerns. */

import { memoizeWeakly } from "../../../base/collections.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { siteOf } from "../../../link/values.ts";
import { actionStep, isSelected } from "../resources.ts";
import type { Invocation, Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import type { Skip, Step } from "../types.ts";

const CALLBACK = /^(skip_|prepend_|append_)?(?:before|around)_(?:action|filter)$/;
/** Macros of Rails and of common gems that add a filter, which goes by their name. */
const FILTER_MACRO = /^(?:http_basic_authenticate_with|load_and_authorize_resource|authorize_resource)$/;
const DEEPEST_MACRO = 3;

/** A call that adds or skips filters, after the calls of the codebase's own macros that lead to it. */
type Declared = readonly Invocation[];

/** The option of a call; where it passes on `**options`, that of the macro's call. */
function optionOf(calls: Declared, name: string): Term[] {
  const call = calls.at(-1);
  const own = call?.option(name);
  if (own) return [own];
  return call?.facts.args.some(({ is }) => is === "unknown") ? optionOf(calls.slice(0, -1), name) : [];
}

/** Whether `only` and `except` let an action through. */
export function appliesTo(action: string, calls: Declared): boolean {
  return isSelected(action, optionOf(calls, "only"), optionOf(calls, "except"));
}

/** What the bodies of a controller and its ancestors declare, in the order in which Ruby runs them. */
function declarationsOf(controller: LinkedSymbol, tracer: Tracer): Declared[] {
  const types = tracer.classesOf(controller).toReversed();
  const macros = new Map(types.flatMap(({ members }) => members).map((member) => [member.name, member]));
  const read = (calls: Declared): Declared[] => {
    const call = calls.at(-1)!;
    const { name = "" } = call;
    if (!call.isBare && call.receiver?.expr.is !== "self") return [];
    if (CALLBACK.test(name) || FILTER_MACRO.test(name)) return [calls];
    if (name === "included") return (call.args.at(-1)?.body ?? []).flatMap((inner) => read([inner]));
    const macro = macros.get(name);
    if (!macro?.definition.value || calls.length > DEEPEST_MACRO) return [];
    const within = tracer.callsWithin(tracer.term(macro.definition.value, siteOf(macro)), call);
    return within.flatMap((inner) => read([...calls, inner]));
  };
  return types.flatMap(({ unit, index }) =>
    tracer.callsIn(unit).filter(({ facts }) => facts.within === index).flatMap((call) => read([call]))
  );
}

const declarations = memoizeWeakly((tracer: Tracer) =>
  memoizeWeakly((controller: LinkedSymbol) => declarationsOf(controller, tracer))
);

/** The filters that a call names, each with the key that a later call would skip it by. */
function filtersNamedBy(call: Invocation, controller: LinkedSymbol): [key: unknown, Step][] {
  if (FILTER_MACRO.test(call.name!)) return [[call.name, { name: call.name!, cite: call.cite }]];
  return call.args.filter(({ expr }) => expr.is !== "unknown").map((arg) =>
    arg.isText ? [arg.text, actionStep(controller, arg.text, arg.text, call)] : [arg, arg.step(call)]
  );
}

/** The filters that are in force for an action, and those that it skips. */
export function filtersOf(
  controller: LinkedSymbol,
  action: string,
  tracer: Tracer,
): { guards: Step[]; skipped: Skip[] } {
  let filters = new Map<unknown, Step>();
  const skipped = new Map<unknown, Skip>();
  for (const calls of declarations(tracer)(controller)) {
    const call = calls.at(-1)!;
    const [, kind] = CALLBACK.exec(call.name!) ?? [];
    const applies = appliesTo(action, calls);
    const isConditional = ["if", "unless"].some((name) => optionOf(calls, name).length > 0) || undefined;
    for (const [key, step] of filtersNamedBy(call, controller)) {
      const known = filters.get(key);
      if (kind !== "skip_") {
        // To declare a filter again replaces it, also for the actions that the new one leaves out.
        filters.delete(key);
        if (!applies) continue;
        const entry = [key, { ...step, isConditional }] as const;
        filters = new Map(kind === "prepend_" ? [entry, ...filters] : [...filters, entry]);
        skipped.delete(key);
      } else if (known && applies && isConditional) filters.set(key, { ...known, isConditional });
      else if (known && applies) {
        filters.delete(key);
        skipped.set(key, { guard: known, cite: calls[0].cite });
      }
    }
  }
  return { guards: [...filters.values()], skipped: [...skipped.values()] };
}
