/** What stands around the passages of an answer: how they connect, who else uses them, and which tests reach them. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { formatRange } from "../../../base/cite.ts";
import { distinctBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { type ExploreAnswer, limit } from "../answers.ts";
import { changedSymbol, reachFrom } from "../impact/reach.ts";
import { isInTestCode } from "../impact/steps.ts";
import { runsOf, testsAmong } from "../impact/tests.ts";
import { remoteness } from "../lookup.ts";
import { citeOf } from "../sites.ts";
import { stagesOf, type Trail, trailsFrom } from "../trace/search.ts";
import type { Steps } from "../trace/steps.ts";
import { stopOf, usersOf } from "./neighbours.ts";
import type { Passage } from "./passage.ts";

type Connection = ExploreAnswer["connections"][number];

/** In calls. A longer way between two definitions explains little. */
const LONGEST_WAY = 4;
const MOST_ROUTES = 2;
const MOST_USERS = 3;
const MOST_TESTS = 3;

/** The routes that a passage handles, its ways to the next passages, and the tables, services and queues it touches. */
export function connectionsFrom(
  codebase: Codebase,
  steps: Steps,
  passage: Passage,
  all: readonly Passage[],
): Connection[] {
  const { id, definition } = passage, ids = new Set(all.map((it) => it.id));
  const routes = codebase.routes.filter(({ handler }) => definition && handler?.symbol === definition)
    .slice(0, MOST_ROUTES).map(({ method, path, cite }): Connection => ({
      from: `${method} ${path}`,
      hops: [{ kind: "handler", id, cite: formatRange({ ...cite, end: cite.start }), confidence: "high" }],
    }));
  const start = stopOf(steps, passage), trails: Trail[] = [];
  for (const trail of trailsFrom([start], steps)) {
    if (trail.cost > LONGEST_WAY) break;
    const between = stagesOf(trail).slice(1, -1);
    const isEnd = trail.stop.sink ? between.length === 0 : ids.has(trail.stop.id);
    if (trail.last && isEnd && !between.some(({ stop }) => ids.has(stop.id))) trails.push(trail);
  }
  return [...routes, ...trails.map((trail) => ({ from: id, hops: stagesOf(trail).slice(1).map(hopOf) }))];
}

function hopOf({ stop, last }: Trail): Connection["hops"][number] {
  const { kind, confidence } = last!.step;
  return { kind, id: stop.id, cite: citeOf(last!.step), confidence, sink: stop.sink };
}

/** The users of a passage that are not themselves among `shown`. */
export function otherUsersOf(
  codebase: Codebase,
  { definition }: Passage,
  shown: ReadonlySet<string>,
): ExploreAnswer["users"][number] | undefined {
  const others = (definition ? usersOf(codebase, definition) : []).filter(({ from }) => !from || !shown.has(from.id));
  if (others.length === 0) return undefined;
  const ranked = sortedBy(others, ({ path }) => remoteness(codebase, path));
  return {
    id: definition!.id,
    ...limit(ranked, MOST_USERS, (it) => ({ id: it.from?.id ?? it.path, cite: citeOf(it) })),
  };
}

/** The tests that reach the passages, the likeliest first, with the commands that run those that are listed. */
export function testsOf(codebase: Codebase, passages: readonly Passage[]): Pick<ExploreAnswer, "tests" | "test_runs"> {
  const definitions = distinctBy(passages.flatMap(({ definition }) => definition ?? []), ({ id }) => id);
  const places = reachFrom(codebase, definitions.map(changedSymbol), Infinity).places
    .filter(({ symbol, cite }) => isInTestCode(codebase, symbol ?? cite));
  const tests = limit(testsAmong(codebase, places, definitions.map(({ path }) => path)), MOST_TESTS, (test) => test);
  return { tests, test_runs: runsOf(codebase, tests.items) };
}
