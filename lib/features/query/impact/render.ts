/** The answer of `impact` as text. */

import { counted } from "../../../base/text.ts";
import type { ImpactAnswer } from "../answers.ts";
import { listing, placed } from "../render.ts";

export function renderImpact({ changed, symbols, routes, tests, pages, unresolved }: ImpactAnswer): string[] {
  if (changed.total === 0) return ["Nothing has changed"];
  const [first] = changed.items;
  const reached = [
    ...listing(
      "Symbols, by distance",
      symbols,
      ({ id, distance, cite, confidence }) =>
        `${distance} ${placed(id, cite)}${confidence === "high" ? "" : ` [${confidence}]`}`,
    ),
    ...listing("Routes", routes, ({ method, path, distance }) => `${distance} ${method} ${path}`),
    ...listing("Tests", tests, ({ path, distance, names }) => [distance, path, ...names].join(" ")),
    ...routes.total > 0 && tests.total === 0 ? ["No test refers to it; tests that request a route are not seen"] : [],
    ...listing("Pages", pages, ({ id, distance }) => `${distance} ${id}.md`),
  ];
  return [
    ...first.status ? listing("Changed", changed, ({ id, status }) => `${status} ${id}`) : [`Impact of ${first.id}`],
    ...reached.length > 0 ? reached : ["Nothing else in the codebase refers to it"],
    ...unresolved > 0 ? [`${counted(unresolved, "unresolved call")} of the same name may lead further`] : [],
  ];
}
