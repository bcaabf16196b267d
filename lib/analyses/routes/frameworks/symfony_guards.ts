import type { LinkedSymbol } from "../../../link/units.ts";
import { annotationsOn } from "../annotations.ts";
import type { Tracer } from "../tracer.ts";
import type { Step } from "../types.ts";

const GUARDS = ["IsGranted", "Security", "IsCsrfTokenValid"];

/** The attributes that guard an action: its controller's, and then its own. */
export function guardsOf(type: LinkedSymbol, method: LinkedSymbol, tracer: Tracer): Step[] {
  return [type, method].flatMap((symbol) => annotationsOn(symbol, tracer))
    .flatMap(({ name, call }) => call && GUARDS.includes(name) ? { name, cite: call.cite } : []);
}
