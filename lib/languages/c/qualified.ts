/** Names with `::` in them. */

import type { Expr } from "../expr.ts";

/** `a::b::name`; the global namespace is `""`. */
export function qualify(scope: string | undefined, name: string): string {
  return scope ? `${scope}::${name}` : name;
}

/** `a::b`, then `a`, then the global namespace. */
export function outwardFrom(scope: string): string[] {
  const segments = scope === "" ? [] : scope.split("::");
  return [...segments.map((_, dropped) => segments.slice(0, segments.length - dropped).join("::")), ""];
}

/** How a name is written, without its template arguments. */
export function spelling(expr: Expr | undefined): string {
  if (expr?.is === "generic") return spelling(expr.of);
  return expr?.is === "member" ? qualify(spelling(expr.of), expr.name) : expr?.is === "name" ? expr.name : "";
}
