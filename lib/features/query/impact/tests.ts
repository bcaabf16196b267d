/** The tests that a change reaches, the likeliest to fail first, and the commands that run them. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { commandsForMany } from "../../../analyses/practices/run_many.ts";
import type { TestCase } from "../../../analyses/practices/types.ts";
import { distinctBy, sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import type { ImpactAnswer } from "../answers.ts";
import type { Reached } from "./reach.ts";
import { isInTestCode } from "./steps.ts";

type ReachedTests = ImpactAnswer["tests"]["items"];

const MOST_NAMES = 3;

/** The files to run, given the places in test code that are reached. */
export function testsAmong(codebase: Codebase, places: readonly Reached[]): ReachedTests {
  const files = [...Map.groupBy(places, ({ cite }) => cite.path)].filter(([path]) => isRunnable(codebase, path));
  const ranked = sortedBy(
    files,
    ([, [first]]) => first.possible ? 1 : 0,
    ([, inFile]) => -weightOf(inFile),
    ([path]) => path,
  );
  return ranked.map(([path, inFile]) => {
    const [{ distance, possible }] = inFile;
    const inTier = inFile.filter((place) => !place.possible === !possible);
    return { path, distance, names: namesOf(codebase.testCasesIn(path), inTier), possible };
  });
}

/** The commands for the proven tests, then those for the possible ones. */
export function runsOf(codebase: Codebase, tests: ReachedTests): NonNullable<ImpactAnswer["test_runs"]> {
  return [false, true].flatMap((possible) => {
    const paths = tests.filter((test) => Boolean(test.possible) === possible).map(({ path }) => path);
    const runs = commandsForMany(paths.flatMap(codebase.testCasesIn).filter(isTest), codebase);
    const taken = new Set(runs.flatMap((run) => run.paths));
    const rest = paths.filter((path) => !taken.has(path));
    return [...runs, ...rest.length > 0 ? [{ folder: ".", paths: rest }] : []].map((run) => ({ ...run, possible }));
  });
}

/** The test, hook or fixture that a definition is. */
export function testCaseOf(codebase: Codebase, symbol: CodeSymbol): TestCase | undefined {
  return isInTestCode(codebase, symbol)
    ? codebase.testCasesIn(symbol.path).find((it) => it.symbol === symbol)
    : undefined;
}

/** Whether a case is run for its own sake, and not to prepare another. */
export function isTest({ kind }: TestCase): boolean {
  return kind !== "fixture" && kind !== "hook";
}

/** A file that only supplies others, as `conftest.py` does, is none to run. One of an unknown framework is. */
function isRunnable(codebase: Codebase, path: string): boolean {
  const cases = codebase.testCasesIn(path);
  if (cases.some(isTest)) return true;
  const isSupport = codebase.snapshot.files.get(path)!.purpose === "fixture" ||
    !codebase.snapshot.files.get(path)!.isCode ||
    /(?:^|\/)(?:conftest|__init__)\.py$/.test(path);
  return !isSupport && codebase.importsOf(path).length === 0;
}

/** Each test that is reached adds to the odds that its file fails: less for a long way, and less for a doubtful one. */
function weightOf(places: readonly Reached[]): number {
  const ways = distinctBy(places, ({ symbol, cite }) => symbol ?? cite.start);
  return sumBy(ways, ({ doubt, distance }) => 2 ** -(doubt + distance / 2));
}

/** The tests that are reached, if they are few. Where a hook is reached, it is all that it runs for. */
function namesOf(cases: readonly TestCase[], places: readonly Reached[]): string[] {
  const symbols = new Set(places.map(({ symbol }) => symbol));
  const reached = cases.filter(({ symbol }) => symbol && symbols.has(symbol));
  const isAll = reached.some(({ kind }) => kind === "hook") ||
    cases.some(({ symbol }) => symbol?.owner && symbols.has(symbol.owner));
  const names = reached.filter(isTest).map(({ symbol }) => symbol!.qualifiedName);
  return isAll || names.length > MOST_NAMES ? [] : names;
}
