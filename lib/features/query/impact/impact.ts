/** `impact`: the symbols, routes, tests and pages that a change can reach, the nearest first. */

import type { Codebase } from "../../../analyses/codebase.ts";
import type { Route } from "../../../analyses/routes/types.ts";
import { type Cite, formatRange, overlaps } from "../../../base/cite.ts";
import { distinctBy, sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { isCallableKind } from "../../../languages/facts.ts";
import { type Graph, withMembers } from "../../../link/graph.ts";
import { type ImpactAnswer, limit } from "../answers.ts";
import { remoteness } from "../lookup.ts";
import { changedSymbol, importersOf, type Reach, type Reached, reachFrom } from "./reach.ts";
import type { Target } from "../targets.ts";

/** Where a change starts. */
export interface Change {
  changed: ImpactAnswer["changed"]["items"];
  starts: Reached[];
  /** The files that changed. */
  paths: readonly string[];
}

export interface ImpactOptions {
  limit?: number;
  depth?: number;
  /** The pages of the knowledge base, each with the files that it cites. */
  pages: readonly { id: string; sources: readonly string[] }[];
}

/** Routes are what a reader can least work out alone, and take a short line each, so more of them are shown. */
const USUAL = { items: 10, routes: 20 };
const MOST_TEST_NAMES = 3;

/** A change to all of a symbol, file or folder. */
export function changeTo(codebase: Graph, { id, symbols, files }: Target): Change {
  const loaded = files.flatMap(({ path }) => importersOf(codebase, path));
  const whole = files.filter(({ lines }) => lines > 0).map(({ path, lines }): Reached => (
    { distance: 0, cite: { path, start: 1, end: lines }, confidence: "high" }
  ));
  return {
    changed: [{ id }],
    starts: [...withMembers(symbols).map(changedSymbol), ...whole, ...loaded],
    paths: [...new Set([...files, ...symbols].map(({ path }) => path))],
  };
}

export function impact(codebase: Codebase, { changed, starts, paths }: Change, options: ImpactOptions): ImpactAnswer {
  const reach = reachFrom(codebase, starts, options.depth ?? Infinity);
  const isTest = ({ cite, symbol }: Reached) =>
    symbol?.isTest || codebase.snapshot.files.get(cite.path)?.role === "test";
  // A target is known to the asker. Which symbols the work tree changed is not.
  const isNews = ({ distance }: Reached) => distance > 0 || changed.some(({ status }) => status !== undefined);
  const idOf = ({ symbol, cite }: Reached) => symbol?.id ?? cite.path;
  const isCode = ({ cite, symbol }: Reached) => symbol || codebase.snapshot.files.get(cite.path)?.isCode;
  const code = distinctBy(reach.places, idOf).filter((place) => isNews(place) && isCode(place) && !isTest(place));
  const changedNames = starts.flatMap(({ symbol, distance }) =>
    symbol && distance === 0 && isCallableKind(symbol.kind) ? symbol.name : []
  );
  const most = options.limit ?? USUAL.items;
  return {
    changed: limit(changed, most, (item) => item),
    symbols: limit(
      sortedBy(code, ({ distance }) => distance, ({ cite }) => remoteness(codebase, cite.path), idOf),
      most,
      (it) => ({
        id: idOf(it),
        distance: it.distance,
        via: it.via,
        cite: formatRange(it.cite),
        confidence: it.confidence,
      }),
    ),
    routes: limit(routesIn(codebase, reach), options.limit ?? USUAL.routes, (route) => route),
    tests: limit(testsAmong(codebase, reach.places.filter(isTest)), most, (test) => test),
    pages: limit(pagesCiting(options.pages, paths, reach), most, (page) => page),
    unresolved: sumBy(new Set(changedNames), (name) => codebase.unresolvedNamed(name).length),
  };
}

function routesIn({ routes }: Codebase, reach: Reach): ImpactAnswer["routes"]["items"] {
  const placesByFile = Map.groupBy(reach.places, ({ cite }) => cite.path);
  const distanceIn = ({ path, start, end }: Cite) =>
    placesByFile.get(path)?.find(({ cite, distance }) =>
      // What changed may enclose the place; a reference must lie inside it.
      distance === 0 ? overlaps(cite, { start, end }) : start <= cite.start && cite.end <= end
    )?.distance;
  const distanceOf = ({ handler, guards, cite }: Route) => {
    const steps = [...handler ? [handler] : [], ...guards];
    const viaSteps = steps.map((step) =>
      step.symbol ? reach.symbols.get(step.symbol)?.distance : distanceIn(step.cite)
    );
    return Math.min(...[...viaSteps, distanceIn(cite)].map((distance) => distance ?? Infinity));
  };
  const reached = routes.filter(({ role }) => role === "product").map((route) => (
    { method: route.method, path: route.path, distance: distanceOf(route), cite: formatRange(route.cite) }
  ));
  return sortedBy(reached.filter(({ distance }) => distance < Infinity), (it) => it.distance, (it) => it.path);
}

/** The test files among the places. One that only supplies others, as `conftest.py` does, is no test to run. */
function testsAmong(codebase: Graph, places: readonly Reached[]): ImpactAnswer["tests"]["items"] {
  const runnable = places.filter(({ cite: { path } }) =>
    codebase.snapshot.files.get(path)!.purpose !== "fixture" && !/(?:^|\/)(?:conftest|__init__)\.py$/.test(path)
  );
  const tests = [...Map.groupBy(runnable, ({ cite }) => cite.path)].map(([path, inFile]) => {
    const names = inFile.flatMap(({ symbol }) =>
      symbol && /^(?:test|Test|Benchmark|Fuzz)/.test(symbol.name) ? symbol.qualifiedName : []
    );
    const distinct = [...new Set(names)];
    return { path, distance: inFile[0].distance, names: distinct.length <= MOST_TEST_NAMES ? distinct : [] };
  });
  return sortedBy(tests, ({ distance }) => distance, ({ path }) => path);
}

function pagesCiting(
  pages: ImpactOptions["pages"],
  changed: readonly string[],
  reach: Reach,
): ImpactAnswer["pages"]["items"] {
  const distances = new Map(reach.places.toReversed().map(({ cite, distance }) => [cite.path, distance]));
  for (const path of changed) distances.set(path, 0);
  const cited = pages.map(({ id, sources }) => ({
    id,
    distance: sources.reduce((nearest, path) => Math.min(nearest, distances.get(path) ?? Infinity), Infinity),
    breadth: sources.length,
  }));
  return sortedBy(cited.filter(({ distance }) => distance < Infinity), (it) => it.distance, (it) => it.breadth)
    .map(({ id, distance }) => ({ id, distance }));
}
