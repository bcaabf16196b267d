/** `impact`: the symbols, routes, tests and pages that a change reaches, and those that it may reach. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { formatRange } from "../../../base/cite.ts";
import { distinctBy, sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { unreadPaths } from "../../../files/unread.ts";
import { isCallableKind } from "../../../languages/facts.ts";
import { type Graph, withMembers } from "../../../link/graph.ts";
import { type ImpactAnswer, limit } from "../answers.ts";
import { remoteness } from "../lookup.ts";
import { lineKey } from "../possible/reference.ts";
import { possibleReferences } from "../possible/symbols.ts";
import type { Target } from "../targets.ts";
import { type CitingPage, pagesCiting } from "./pages.ts";
import { changedSymbol, importersOf, mentionersOf, type Reached, reachFrom } from "./reach.ts";
import { routesAmong } from "./routes.ts";
import { isInTestCode, stepAlong } from "./steps.ts";
import { runsOf, testsAmong } from "./tests.ts";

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
  /** List all tests whatever the limit, with the commands that run them. */
  tests?: boolean;
  /** Those of the knowledge base. */
  pages: readonly CitingPage[];
}

/** Routes are what a reader can least work out alone, and take a short line each, so more of them are shown. */
const USUAL = { items: 10, routes: 20, possible: 5 };

/** A change to all of a symbol, file or folder, to a route, or to the value of a variable. */
export function changeTo(codebase: Graph, { id, symbols, files, routes = [], variable }: Target): Change {
  if (variable) {
    const starts = variable.places.map((it): Reached => ({ ...stepAlong(it), distance: 1, via: id }));
    return { changed: [{ id }], starts, paths: [] };
  }
  const declared = routes.map(({ cite }): Reached => ({ distance: 0, cite, confidence: "high", doubt: 0 }));
  const loaded = files.flatMap(({ path }) => [...importersOf(codebase, path), ...mentionersOf(codebase, path)]);
  const whole = files.filter(({ lines }) => lines > 0).map(({ path, lines }): Reached => (
    { distance: 0, cite: { path, start: 1, end: lines }, confidence: "high", doubt: 0 }
  ));
  return {
    changed: [{ id }],
    starts: [...withMembers(symbols).map(changedSymbol), ...whole, ...declared, ...loaded],
    paths: [...new Set([...files, ...symbols].map(({ path }) => path))],
  };
}

export function impact(codebase: Codebase, change: Change, options: ImpactOptions): ImpactAnswer {
  const { places, isCut } = reachFrom(codebase, change.starts, options.depth ?? Infinity);
  const proven = places.filter(({ possible }) => !possible);
  const code = codeAmong(codebase, places, change);
  const routes = routesAmong(codebase.routes, proven);
  const possibleRoutes = routesAmong(codebase.routes.filter((route) => !routes.has(route)), places);
  const tests = testsAmong(
    codebase,
    places.filter(({ symbol, cite }) => isInTestCode(codebase, symbol ?? cite)),
    change.paths,
  );
  const most = options.limit ?? USUAL.items, mostPossible = options.limit ?? USUAL.possible;
  const reachesNothing = places.every(({ distance }) => distance === 0);
  const remotenessOf = ({ cite }: Reached) => remoteness(codebase, cite.path);
  return {
    changed: limit(change.changed, most, (item) => item),
    symbols: limit(
      sortedBy(code.filter((it) => !it.possible), (it) => it.distance, remotenessOf, idOf),
      most,
      describe,
    ),
    routes: limit([...routes.values()], options.limit ?? USUAL.routes, (route) => route),
    tests: limit(tests, options.tests ? Infinity : most, (test) => test),
    pages: limit(pagesCiting(options.pages, change.paths, proven), most, (page) => page),
    unresolved: unresolvedCallsOf(codebase, change),
    possible_symbols: limit(
      sortedBy(code.filter((it) => it.possible), remotenessOf, (it) => it.doubt, (it) => it.distance, idOf),
      mostPossible,
      (it) => ({ ...describe(it), possible: it.possible! }),
    ),
    possible_routes: limit([...possibleRoutes.values()], mostPossible, (route) => route),
    cut_by_depth: isCut,
    mentions: reachesNothing ? mentionsOf(codebase, change) : undefined,
    unread: reachesNothing ? unreadPaths(codebase.snapshot).length : undefined,
    test_runs: options.tests ? runsOf(codebase, tests) : undefined,
  };
}

/** The first place in each definition, and at the top level of each file, outside tests. */
function codeAmong(graph: Graph, places: readonly Reached[], { changed }: Change): Reached[] {
  // A target is known to the asker. Which symbols the work tree changed is not.
  const areStartsNews = changed.some(({ status }) => status !== undefined);
  return distinctBy(places, idOf).filter(({ symbol, cite, distance }) =>
    (distance > 0 || (areStartsNews && (symbol || graph.snapshot.files.get(cite.path)?.isCode))) &&
    !isInTestCode(graph, symbol ?? cite)
  );
}

function idOf({ symbol, cite }: Reached): string {
  return symbol?.id ?? cite.path;
}

function describe(place: Reached): ImpactAnswer["symbols"]["items"][number] {
  const { distance, via, cite, confidence } = place;
  return { id: idOf(place), distance, via, cite: formatRange(cite), confidence };
}

function unresolvedCallsOf(graph: Graph, { starts }: Change): number {
  const names = starts.flatMap(({ symbol, distance }) =>
    symbol && distance === 0 && isCallableKind(symbol.kind) ? symbol.name : []
  );
  return sumBy(new Set(names), (name) => graph.unresolvedNamed(name).length);
}

/** The lines that name a changed definition, whether or not that carries a change. */
function mentionsOf(graph: Graph, { starts }: Change): number {
  const places = starts.flatMap(({ symbol }) => symbol ?? []).flatMap((symbol) =>
    [...graph.usesOf(symbol), ...possibleReferences(graph, symbol, { isLastResort: true })]
      .filter(({ from }) => from !== symbol)
  );
  return new Set(places.map(lineKey)).size;
}
