/** The routes that a change reaches: those whose declaration, handler or guard it reaches. */

import type { Codebase } from "../../../analyses/codebase.ts";
import type { Route } from "../../../analyses/routes/types.ts";
import { type Cite, formatRange, overlaps } from "../../../base/cite.ts";
import { memoize, memoizeWeakly } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { linesOf } from "../../../base/text.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import type { ImpactAnswer } from "../answers.ts";
import type { Reached } from "./reach.ts";

type ReachedRoute = ImpactAnswer["routes"]["items"][number];

/** The routes of the product among `places`, the nearest first. */
export function routesAmong(routes: readonly Route[], places: readonly Reached[]): Map<Route, ReachedRoute> {
  const byFile = Map.groupBy(places, ({ cite }) => cite.path), bySymbol = Map.groupBy(places, ({ symbol }) => symbol);
  const placeIn = ({ path, start, end }: Cite) =>
    byFile.get(path)?.find(({ cite, distance }) =>
      // What changed may enclose the place; a reference must lie inside it.
      distance === 0 ? overlaps(cite, { start, end }) : start <= cite.start && cite.end <= end
    );
  const reached = routes.filter(({ role }) => role === "product").flatMap((route): [Route, ReachedRoute][] => {
    const { method, path, cite, handler, guards } = route;
    const steps = [...handler ? [handler] : [], ...guards];
    const found = [...steps.map((it) => it.symbol ? bySymbol.get(it.symbol)?.[0] : placeIn(it.cite)), placeIn(cite)];
    const distance = Math.min(...found.map((place) => place?.distance ?? Infinity));
    return distance < Infinity ? [[route, { method, path, distance, cite: formatRange(cite) }]] : [];
  });
  return new Map(sortedBy(reached, ([, { distance }]) => distance, ([, { path }]) => path));
}

/** For each file, the lines on which the declaration of a route or a guard starts. */
const declaringLines = memoizeWeakly(({ routes, snapshot }: Codebase) => {
  const cites = routes.flatMap(({ cite, guards }) => [cite, ...guards.flatMap((it) => it.symbol ? [] : it.cite)]);
  const byFile = Map.groupBy(cites, ({ path }) => path);
  return memoize((path: string) => {
    const declarations = byFile.get(path) ?? [];
    const lines = declarations.length > 0 ? linesOf(snapshot.text(path) ?? "") : [];
    return new Map(declarations.map(({ start }) => [start, lines[start - 1] ?? ""]));
  });
});

/** Whether a reference to a variable only names the router that a route is added to: the `app` of `@app.get("/")`. */
export function isRouterOfDeclaration(codebase: Codebase, { kind, name }: CodeSymbol, { path, start }: Cite): boolean {
  if (kind !== "variable" && kind !== "constant" && kind !== "field") return false;
  const receiver = declaringLines(codebase)(path).get(start)?.match(/^\W*([\w$.]+)\.\w+\(/)?.[1];
  return receiver?.split(".").includes(name) ?? false;
}
