/** Where the routing of requests starts: ways into the product that no manifest or `main` declares. */

import { type Cite, formatRange } from "../../base/cite.ts";
import { sortedBy } from "../../base/order.ts";
import type { Route } from "./types.ts";

/** An application, or a controller that its framework finds by itself. */
export interface RouteRoot {
  framework: string;
  routes: number;
  cite: Cite;
}

/** The roots of the product's routes, the largest first. */
export function routeRoots(routes: readonly Route[]): RouteRoot[] {
  const served = routes.filter(({ role, root }) => role === "product" && root);
  const groups = Map.groupBy(served, ({ root }) => formatRange(root!));
  return sortedBy(groups, ([, own]) => -own.length, ([place]) => place)
    .map(([, own]) => ({ framework: own[0].framework, routes: own.length, cite: own[0].root! }));
}
