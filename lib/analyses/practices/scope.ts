/** What the detectors of this folder share: which code is the product's, and where a finding stands. */

import type { Span } from "../../base/cite.ts";
import { sortedBy } from "../../base/order.ts";
import type { Expr } from "../../languages/expr.ts";
import type { Site } from "../../link/values.ts";
import type { Lookup } from "../lookup.ts";
import { COMMANDS } from "../stack/command_policy.ts";
import type { Place } from "./types.ts";

/** Whether `language` is the one that a policy names, or belongs to the ecosystem that it names. */
export function isWrittenIn(named: string, language: string): boolean {
  return named === language || (COMMANDS.ecosystems[named]?.languages.includes(language) ?? false);
}

/** What `expr` resolves to outside the codebase, without the marks of calls and the versions of Go modules. */
export function apiName(lookup: Lookup, expr: Expr, site: Site): string | undefined {
  return lookup.outsideName(expr, site)?.replace(/\(\)|\/v\d+\b/g, "");
}

/** Whether a site is compiled into the product, and not for the tests in its file alone. */
export function isShipped({ unit, within }: Site): boolean {
  return !unit.symbolAt(within)?.isTest;
}

/** The lines of a site's file, with the definition around them. */
export function placeAt({ unit, within }: Site, { start, end }: Span): Place {
  return { within: unit.symbolAt(within), cite: { path: unit.path, start, end } };
}

/** By path, then line. */
export function inSourceOrder<T extends Pick<Place, "cite">>(items: readonly T[]): T[] {
  return sortedBy(items, ({ cite }) => cite.path, ({ cite }) => cite.start);
}
