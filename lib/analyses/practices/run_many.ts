/** The commands that run a choice of tests. */

import { memoize } from "../../base/collections.ts";
import { posixWord } from "../../base/shell.ts";
import { homeOf, throughWrapper } from "../stack/commands.ts";
import type { StackSource } from "../stack/own.ts";
import type { TestRule } from "./policy.ts";
import { filledIn } from "./run_one.ts";
import type { TestCase } from "./types.ts";

/** One command, for a POSIX shell in `folder`, and the files whose tests it runs. */
export interface TestRun {
  command: string;
  folder: string;
  paths: string[];
}

/** How the tests of one framework in one package are run. */
interface Runner {
  form: TestRule["runMany"][string];
  folder: string;
  /** The words that run its tool. */
  prefix: readonly string[];
}

/** A command for each runner and package, with the tests in their order. Those of no known runner are in none. */
export function commandsForMany(tests: readonly TestCase[], source: StackSource): TestRun[] {
  const runnerFor = memoize((rule: TestRule) => memoize((path: string) => runnerOf(rule, path, source)));
  const runnable = tests.flatMap((test) => {
    const runner = runnerFor(test.rule)(test.cite.path);
    return runner ? { test, runner } : [];
  });
  return [...Map.groupBy(runnable, ({ runner }) => JSON.stringify(runner)).values()]
    .map((group) => runOf(group[0].runner, group.map(({ test }) => test), source));
}

function runnerOf({ ecosystem, tool, runMany }: TestRule, path: string, source: StackSource): Runner | undefined {
  const home = homeOf(source, path, ecosystem, tool);
  const form = runMany[home?.manager.name ?? "*"] ?? runMany["*"];
  return form && { form, folder: home?.pkg.root ?? "", prefix: home?.prefix ?? [] };
}

function runOf({ form, folder, prefix }: Runner, tests: readonly TestCase[], source: StackSource): TestRun {
  // A leading dash would make an option of a name.
  const isOption = (selector: string) => selector.startsWith("-") && !form.each.startsWith("-");
  const selectors = [...new Set(tests.map((test) => filledIn(form.each, test, folder)))].filter((it) => !isOption(it));
  const all = form.joinedBy ? [selectors.join(form.joinedBy)] : selectors;
  const words = form.words.flatMap((word) =>
    word.includes("{all}") ? all.map((it) => word.split("{all}").join(it)) : word
  );
  const typed = { command: [...prefix, ...words.map(posixWord)].join(" "), folder: folder || ".", cite: tests[0].cite };
  const { command } = throughWrapper({ purpose: "test", ...typed }, source);
  return { command, folder: typed.folder, paths: [...new Set(tests.map(({ cite }) => cite.path))] };
}
