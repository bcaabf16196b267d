/** Where tests stand, what they are called, and what one file holds. */

import { citeLine } from "../../base/cite.ts";
import { extensionOf, folderOf, nameOf, withoutExtension } from "../../base/paths.ts";
import type { SnapshotFile } from "../../files/types.ts";
import { isTypeKind } from "../../languages/facts.ts";
import { citeSymbol, type CodeSymbol } from "../../link/graph.ts";
import { type Habit, habitOf, type Observation } from "./habit.ts";

const TEST_AFFIX = /^(test_).|.([._-](?:unit)?(?:test|spec|cy)s?|Tests?|Spec|IT)$/;
const TEST_FOLDER = /^(?:.*?\/)??(?:__tests__|tests?|specs?|e2e)(?=\/)/i;

/** A test's name without the part that marks it as one, and its shape: `box` and `test_*`. Undefined for a helper. */
export function testNameOf(path: string): { stem: string; shape: string } | undefined {
  const name = withoutExtension(nameOf(path));
  const [, prefix, suffix] = TEST_AFFIX.exec(name) ?? [];
  if (prefix) return { stem: name.slice(prefix.length), shape: `${prefix}*` };
  return suffix ? { stem: name.slice(0, -suffix.length), shape: `*${suffix}` } : undefined;
}

/** The names and places of the tests of one language. */
export function testHabits(tests: readonly SnapshotFile[], product: readonly SnapshotFile[]): Habit[] {
  const sourceFolders = new Set(product.map(({ path }) => folderOf(path)));
  const named = tests.filter(({ path }) => testNameOf(path));
  const seen = (valueOf: (path: string) => string) =>
    named.map(({ path }): Observation => ({ value: valueOf(path), cite: citeLine(path, 1) }));
  const placeOf = (path: string) =>
    sourceFolders.has(folderOf(path))
      ? "beside the code"
      : `under ${nameOf(TEST_FOLDER.exec(path)?.[0] ?? path.split("/")[0])}${folderOf(path) && "/"}`;
  return [
    ...habitOf("test file names", seen((path) => testNameOf(path)!.shape + extensionOf(path).replace(/sx$/, "s"))),
    ...habitOf(
      "place of tests",
      seen((path) => folderOf(path) || sourceFolders.has("") ? placeOf(path) : "at the root"),
    ),
  ];
}

/** That files are named after a type of theirs, where most are. */
export function typePerFileHabit(symbols: readonly CodeSymbol[]): Habit[] {
  const usual = "named after a type in it";
  const comparable = (name: string) => name.replace(/[_-]/g, "").toLowerCase();
  const types = symbols.filter(({ kind, owner }) => isTypeKind(kind) && (!owner || owner.kind === "namespace"));
  const files = [...Map.groupBy(types, ({ path }) => path)].map(([path, own]): Observation => {
    const namesake = own.find(({ name }) => comparable(name) === comparable(withoutExtension(nameOf(path))));
    return { value: namesake ? usual : "named otherwise", cite: citeSymbol(namesake ?? own[0]) };
  });
  return habitOf("a file that defines types", files).filter((habit) => habit.usual === usual);
}
