import type { Expr } from "../../languages/expr.ts";
import type { Survey } from "../linker/survey.ts";
import type { Site } from "../linker/values.ts";
import type { EnvPlace } from "./types.ts";

/** What a fallback makes of a read: optional if it is nothing, else defaulted. Undefined where there is none. */
export function needWith(
  fallback: Expr | undefined,
  site: Site,
  { origins }: Survey,
): Pick<EnvPlace, "need" | "default"> | undefined {
  if (!fallback) return undefined;
  const { expr } = origins.follow(fallback, site);
  if (expr.is === "literal" && expr.value === "null") return { need: "optional" };
  return { need: "defaulted", default: expr.is === "literal" ? expr.value : origins.text(fallback, site) };
}
