/** A command while its declarations are gathered, and the ways of reading them that frameworks share. */

import type { Cite } from "../../base/cite.ts";
import { firstSentence } from "../../base/text.ts";
import type { Expr } from "../../languages/expr.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import type { Site } from "../../link/values.ts";
import type { Detector } from "../analysis.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { type CliFlag, DYNAMIC_NAME } from "./types.ts";

export interface Draft {
  /** Its own word. A program may leave that to the way it is installed. */
  word?: string;
  /** The word is only that of its function, and so is not what a program is called. */
  isWordImplied?: boolean;
  help?: string;
  handler?: LinkedSymbol;
  flags: CliFlag[];
  children: Draft[];
  /** Commands that exist to lend it their flags. */
  lenders?: Draft[];
  cite: Cite;
}

/** Finds the commands that are declared with one library. */
export interface Framework extends Detector<Draft> {
  name: string;
}

export function draftAt(cite: Cite, word?: string, help?: string): Draft {
  return { word, help, flags: [], children: [], cite };
}

/** The text of a name, with a mark for each part that is not constant. */
export function nameFrom(expr: Expr, site: Site, { origins }: ValueTracer): string {
  return origins.textParts(expr, site).map((part) => part ?? DYNAMIC_NAME).join("");
}

/** The first sentence of a help text, seen through a call that only wraps it, as `dedent(…)` and `_(…)` do. */
export function helpFrom(expr: Expr | undefined, site: Site, { origins }: ValueTracer): string | undefined {
  if (!expr) return undefined;
  const wrapper = origins.callBehind(expr, site);
  const parts = wrapper?.call.args.length === 1
    ? origins.textParts(wrapper.call.args[0], wrapper.site)
    : origins.textParts(expr, site);
  const written = parts.map((part) => part ?? "…").join("");
  // Strings are kept as the source spells them.
  const sentence = firstSentence(written.replace(/\\(.)/gs, (_, escaped) => /[nrt\n]/.test(escaped) ? " " : escaped));
  return /\p{L}/u.test(sentence) ? sentence : undefined;
}

/** The function that `expr` names; for one written in place, the definition around it. */
export function handlerFrom(expr: Expr | undefined, site: Site, tracer: ValueTracer): LinkedSymbol | undefined {
  if (expr?.is === "function") return site.unit.symbolAt(site.within);
  return expr && tracer.symbolNamed(expr, site);
}

/** `dry-run` for `dry_run` and `DryRun`. */
export function kebabCase(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, "$1-$2").replaceAll("_", "-").toLowerCase();
}
