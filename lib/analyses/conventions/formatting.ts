/** How the text of the code is laid out, and how that compares with what is configured. */

import { citeLine } from "../../base/cite.ts";
import { memoize } from "../../base/collections.ts";
import { globMatcher } from "../../base/glob/mod.ts";
import { sortedBy } from "../../base/order.ts";
import { folderOf, isWithin, nameOf, relativePath } from "../../base/paths.ts";
import type { Setting, StyleRule } from "../../facts/text/types.ts";
import type { SnapshotFile } from "../../files/types.ts";
import type { Codebase } from "../codebase.ts";
import { type Habit, habitOf, type Observation } from "./habit.ts";

const CHOICES: Setting[] = ["indent", "quotes", "semicolons"];
const USUAL_WIDTHS = [80, 88, 100, 120, 160];
const MOST_FILES = 0.8;

/** A rule, and the files under it that keep and break it. */
export interface RuleCheck extends Pick<Habit, "following" | "exceptions"> {
  rule: StyleRule;
}

function observe({ facts }: Codebase, { path }: SnapshotFile, setting: Setting): Observation[] {
  const mark = facts.get(path)?.text?.marks?.[setting];
  return mark ? [{ value: mark.value, cite: citeLine(path, mark.line) }] : [];
}

/** Each file has one vote: what it mostly does. */
export function formattingHabits(codebase: Codebase, files: readonly SnapshotFile[]): Habit[] {
  const seen = (setting: Setting) => files.flatMap((file) => observe(codebase, file, setting));
  return [...CHOICES.flatMap((setting) => habitOf(setting, seen(setting))), ...widthHabit(seen("line width"))];
}

/** The narrowest of the usual limits that most files stay within. */
function widthHabit(widths: readonly Observation[]): Habit[] {
  const limit = USUAL_WIDTHS.find((limit) =>
    widths.filter(({ value }) => Number(value) <= limit).length >= MOST_FILES * widths.length
  );
  if (!limit) return [];
  const usual = `at most ${limit}`;
  return habitOf("longest line", widths.map((seen) => Number(seen.value) <= limit ? { ...seen, value: usual } : seen));
}

/** Holds each file against the nearest rule of each tool for each setting. Rules that govern no file are left out. */
export function checkRules(codebase: Codebase, files: readonly SnapshotFile[]): RuleCheck[] {
  const rules = [...codebase.facts.values()].flatMap(({ text }) => text?.rules ?? []);
  const checks = rules.map((rule): RuleCheck => ({ rule, following: 0, exceptions: [] }));
  const matcherOf = memoize((glob: string) => globMatcher([glob.replace(/^\//, "")]));
  const governs = (rule: StyleRule, { path, language }: SnapshotFile) => {
    const { languages, glob } = rule;
    if (!isWithin(homeOf(rule), path) || (languages && !languages.includes(language!))) return false;
    if (glob === undefined) return true;
    return matcherOf(glob)(glob.includes("/") ? relativePath(homeOf(rule), path) : nameOf(path));
  };
  const outermostFirst = sortedBy(checks, ({ rule }) => homeOf(rule).length, ({ rule }) => rule.cite.start);
  for (const rivals of Map.groupBy(outermostFirst, ({ rule }) => `${rule.tool} ${rule.setting}`).values()) {
    for (const file of files) {
      const check = rivals.findLast(({ rule }) => governs(rule, file));
      const [seen] = check ? observe(codebase, file, check.rule.setting) : [];
      if (!check || !seen) continue;
      if (keeps(check.rule, seen)) check.following++;
      else check.exceptions.push(seen);
    }
  }
  return checks.filter(({ following, exceptions }) => following + exceptions.length > 0);
}

function homeOf({ folder, cite }: StyleRule): string {
  return folder ?? folderOf(cite.path);
}

function keeps({ setting, value }: StyleRule, seen: Observation): boolean {
  return setting === "line width" ? Number(seen.value) <= Number(value) : seen.value === value;
}
