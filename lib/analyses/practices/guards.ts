/** Tells the guards of a route that show a sign of authenticating from those that only run before it. */

import type { Cite } from "../../base/cite.ts";
import { memoize } from "../../base/collections.ts";
import { sortedSet } from "../../base/order.ts";
import { citeSymbol, type CodeSymbol, referencesWhere } from "../../link/graph.ts";
import type { Codebase } from "../codebase.ts";
import { INLINE, type Step } from "../routes/types.ts";
import { speaksOf } from "./named.ts";

/** How many references may lie between a guard and the API that it authenticates with. */
const FARTHEST = 3;

/** The sign that a guard goes by its name alone. */
const BY_NAME = "its name";

/** Gives the authentication APIs that a guard leads to; failing those, whether it is named for authentication. */
export function authenticationSigns(codebase: Codebase): (guard: Step) => string[] {
  const signals = codebase.quality.signals.filter(({ topic }) => topic === "authentication");
  const referredIn = ({ path, start, end }: Cite) =>
    referencesWhere(codebase, (_to, _from, _kind, line) => start <= line && line <= end, [path]).map(({ to }) => to);
  const apisIn = (outer: Cite) =>
    signals.filter(({ cite }) => cite.path === outer.path && outer.start <= cite.start && cite.start <= outer.end)
      .map(({ api }) => api);
  const leadsTo = memoize((symbol: CodeSymbol) => referredIn(citeSymbol(symbol)));

  const apisOf = memoize((cite: Cite) => {
    const reached = new Set(referredIn(cite));
    for (let distance = 1; distance < FARTHEST; distance++) {
      for (const next of [...reached].filter(isFollowed).flatMap(leadsTo)) reached.add(next);
    }
    return sortedSet([cite, ...[...reached].filter(isFollowed).map(citeSymbol)].flatMap(apisIn));
  });
  return ({ name, symbol, cite }) => {
    // A guard from outside is cited where it is named, and that line may hold other guards and the handler.
    const apis = symbol || name === INLINE ? apisOf(cite) : [];
    return apis.length > 0 ? apis : speaksOf("authentication", name) ? [BY_NAME] : [];
  };
}

/** To mention a class is not to run all of its methods. */
function isFollowed({ members }: CodeSymbol): boolean {
  return members.length === 0;
}
