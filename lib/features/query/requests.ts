/** The requests that lead to a target: to the routes that it is, or whose handler it is. */

import type { Codebase } from "../../analyses/codebase.ts";
import type { Request } from "../../analyses/requests/requests.ts";
import type { Graph } from "../../link/graph.ts";
import type { Target } from "./targets.ts";

/** A graph without the analyses has none. */
export function requestsTo(graph: Graph | Codebase, { routes, symbols }: Target): Request[] {
  if (!("requests" in graph)) return [];
  const handlers = new Set(symbols);
  return graph.requests.filter(({ route }) => routes ? routes.includes(route) : handlers.has(route.handler?.symbol!));
}
