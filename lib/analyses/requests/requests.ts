/** Joins the requests that the conventions found to the routes that answer them. */

import { distinctBy, memoize } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import type { CodeSymbol, Confidence, Graph, NamedUse } from "../../link/graph.ts";
import type { Route } from "../routes/types.ts";
import { SPACE } from "../wiring/spaces.ts";
import { RouteTable } from "./route_table.ts";
import { parseUrl } from "./url.ts";

/** A place that requests a route, links to it or builds its URL. */
export interface Request {
  path: string;
  line: number;
  from?: CodeSymbol;
  route: Route;
  /** A `possible` one fits the route for some values of what is not known. It is no edge. */
  confidence: Confidence | "possible";
}

/** By path, then line. */
export function requestsIn(graph: Graph, routes: readonly Route[]): Request[] {
  const urls = routes.length > 0 ? graph.namedUsesIn(SPACE.url) : [];
  const table = urls.length > 0 ? new RouteTable(routes) : undefined;
  const matchesIn = memoize((path: string) => memoize((name: string) => table!.match(parseUrl(name), path)));
  const byUrl = urls.flatMap((use) => {
    const match = matchesIn(use.path)(use.name);
    return match ? requestsOf(use, match.routes, match.fit === "possible") : [];
  });
  return distinctBy(
    sortedBy(byUrl, ({ path }) => path, ({ line }) => line, ({ confidence }) => confidence),
    ({ path, line, route }) => `${path} ${line} ${route.method} ${route.path} ${route.cite.path}`,
  );
}

function requestsOf(
  { path, line, from, confidence }: NamedUse,
  routes: readonly Route[],
  isPossible: boolean,
): Request[] {
  const handlers = new Set(routes.map(({ handler, cite }) => handler?.symbol ?? cite));
  const certainty = isPossible ? "possible" : handlers.size > 1 ? "medium" : confidence;
  return routes.map((route) => ({ path, line, from, route, confidence: certainty }));
}
