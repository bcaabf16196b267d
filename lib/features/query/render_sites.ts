/** The answers of `callers` and `callees` as text. */

import type { Site, SitesAnswer } from "./answers.ts";
import { listing, placed } from "./render.ts";

function siteLine({ kind, id, via, cite, confidence }: Site): string {
  const notes = [...kind === "call" ? [] : [kind], confidence].join(", ");
  return `${placed(id, cite)} [${notes}]${via ? ` → ${via}` : ""}`;
}

/** The calls `of` a target are its callers, and those `in` it its callees. */
export function renderSites(direction: "of" | "in", { target, calls, uses, unresolved }: SitesAnswer): string[] {
  const title = direction === "of" ? "Unresolved calls of that name" : "Unresolved calls";
  return [
    ...calls.total === 0
      ? [`No resolved call ${direction} ${target}`]
      : listing(`Calls ${direction} ${target}`, calls, siteLine),
    ...listing("Other uses", uses, siteLine),
    ...unresolved.total === 0 ? [`${title}: 0`] : listing(title, unresolved, ({ name, cite }) => `${cite} ${name}`),
  ];
}
