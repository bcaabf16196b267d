import type { EnvPlace } from "../../facts/environment/types.ts";
import { type Expr, FAILURE, NULL } from "../../languages/expr.ts";
import type { Site } from "../../link/values.ts";
import type { ValueTracer } from "../value_tracer.ts";

/** What a fallback makes of a read: defaulted, unless it is nothing or a failure. Undefined where there is none. */
export function needWith(
  fallback: Expr | undefined,
  site: Site,
  { origins }: ValueTracer,
): Pick<EnvPlace, "need" | "default"> | undefined {
  if (!fallback) return undefined;
  const { expr } = origins.follow(fallback, site);
  const is = (constant: Expr) => expr.is === "literal" && constant.is === "literal" && expr.value === constant.value;
  if (is(NULL)) return { need: "optional" };
  if (is(FAILURE)) return { need: "required" };
  return { need: "defaulted", default: expr.is === "literal" ? expr.value : origins.text(fallback, site) };
}
