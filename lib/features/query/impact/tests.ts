/** The tests that a change reaches, the likeliest to fail first, and the commands that run them. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { TEST_RULES } from "../../../analyses/practices/policy.ts";
import { commandsForMany } from "../../../analyses/practices/run_many.ts";
import { isWrittenIn } from "../../../analyses/practices/scope.ts";
import type { TestCase } from "../../../analyses/practices/types.ts";
import { countBy, distinctBy, sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { withoutExtension } from "../../../base/paths.ts";
import { citeSymbol, type CodeSymbol } from "../../../link/graph.ts";
import type { ImpactAnswer } from "../answers.ts";
import type { Reached } from "./reach.ts";
import { isInTestCode } from "./steps.ts";

type ReachedTests = ImpactAnswer["tests"]["items"];

const MOST_NAMES = 3;

/** The files to run, given the places in test code that are reached from the files that `changed`. */
export function testsAmong(codebase: Codebase, places: readonly Reached[], changed: readonly string[]): ReachedTests {
  const files = [...Map.groupBy(places, ({ cite }) => cite.path)].filter(([path]) => isRunnable(codebase, path));
  const kinshipOf = kinshipTo(changed, files.map(([path]) => path));
  const ranked = sortedBy(
    files,
    ([, [first]]) => first.possible ? 1 : 0,
    ([path, inFile]) => -weightOf(inFile) * kinshipOf(path),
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
    const runs = commandsForMany(paths.flatMap((path) => testsIn(codebase, path)), codebase);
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

/** A file's own tests, or else one for each class that only inherits its tests. */
function testsIn(codebase: Codebase, path: string): TestCase[] {
  const own = codebase.testCasesIn(path).filter(isTest);
  return own.length > 0 ? own : codebase.symbolsIn(path).flatMap((type) => {
    const inherited = codebase.ancestorsOf(type).flatMap(({ members }) => members)
      .flatMap((member) => testCaseOf(codebase, member) ?? []).find(isTest);
    return inherited ? { ...inherited, symbol: type, cite: citeSymbol(type) } : [];
  });
}

/** A file that only supplies others, as `conftest.py` does, is none to run. One of an unknown framework is. */
function isRunnable(codebase: Codebase, path: string): boolean {
  if (testsIn(codebase, path).length > 0) return true;
  const { purpose, isCode, language } = codebase.snapshot.files.get(path)!;
  if (purpose === "fixture" || !isCode || codebase.importsOf(path).length > 0) return false;
  const runners = TEST_RULES.filter(({ ecosystem, runMany }) =>
    isWrittenIn(ecosystem, language!) && Object.keys(runMany).length > 0
  );
  return runners.length === 0 || runners.some(({ file }) => file?.test(path) ?? true);
}

/** A test is often named or placed after what it tests. The fewer `paths` share a word with a changed one, the more so. */
function kinshipTo(changed: readonly string[], paths: readonly string[]): (path: string) => number {
  const wordsOf = (path: string) =>
    new Set(withoutExtension(path).split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((it) => it.toLowerCase()));
  const telling = new Set(changed.flatMap((path) => [...wordsOf(path)]));
  const sharedBy = (path: string) => [...wordsOf(path).intersection(telling)];
  const counts = countBy(paths.flatMap(sharedBy), (word) => word);
  return (path) => Math.max(1, ...sharedBy(path).map((word) => paths.length / counts.get(word)!));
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
