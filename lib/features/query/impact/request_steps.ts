/** From a route that a change reaches to the places that request it. */

import type { Codebase } from "../../../analyses/codebase.ts";
import type { Route } from "../../../analyses/routes/types.ts";
import { type Cite, overlaps } from "../../../base/cite.ts";
import { memoizeWeakly } from "../../../base/collections.ts";
import type { Reached } from "./reach.ts";
import { isInTestCode, type Step, stepAlong } from "./steps.ts";

/** A request that only may be to a route is about as likely to be to another. */
const DOUBT_OF_A_POSSIBLE_REQUEST = 1;

/** Only the routes that something requests, by each definition and each file that they run through. */
const indexOf = memoizeWeakly(({ requests }: Codebase) => {
  const byRoute = Map.groupBy(requests, ({ route }) => route);
  const parts = [...byRoute.keys()].flatMap((route) =>
    [...route.handler ? [route.handler] : [], ...route.guards, { symbol: undefined, cite: route.cite }]
      .map(({ symbol, cite }) => ({ route, symbol, cite }))
  );
  return { byRoute, parts: Map.groupBy(parts, ({ symbol, cite }) => symbol ?? cite.path) };
});

/** The requested routes whose handler, guard or declaration a way has come to. */
export function requestedRoutesAt(codebase: Codebase, { symbol, cite, distance }: Reached): Route[] {
  const { parts } = indexOf(codebase);
  const isAt = (part: Cite) =>
    distance === 0 ? !symbol && overlaps(cite, part) : part.start <= cite.start && cite.end <= part.end;
  const inLines = parts.get(cite.path)?.filter((part) => isAt(part.cite)) ?? [];
  return [...symbol && parts.get(symbol) || [], ...inLines].map(({ route }) => route);
}

/**
 * Code that only links or redirects to a route is listed, and the way ends there: links join every page of a site to
 * every other. In a test, a URL is built in order to request it.
 */
export function stepsToRequests(codebase: Codebase, route: Route): Step[] {
  return indexOf(codebase).byRoute.get(route)!.map(({ confidence, isLink, from, path, line }) => {
    const place = { path, line, from: isLink && !isInTestCode(codebase, from ?? { path }) ? undefined : from };
    return confidence === "possible"
      ? { ...stepAlong(place), doubt: DOUBT_OF_A_POSSIBLE_REQUEST, possible: "text" }
      : stepAlong({ ...place, confidence });
  });
}
