/** How definitions and files are named. */

import { type Cite, citeLine } from "../../base/cite.ts";
import { countBy, sumBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { nameOf } from "../../base/paths.ts";
import type { SnapshotFile } from "../../files/types.ts";
import { isTypeKind } from "../../languages/facts.ts";
import { citeSymbol, type CodeSymbol } from "../../link/graph.ts";
import { type Habit, habitOf, type Observation } from "./habit.ts";

const CASES: [name: string, pattern: RegExp][] = [
  ["lowercase", /^[a-z][a-z\d]*$/],
  ["UPPERCASE", /^[A-Z][A-Z\d]*$/],
  ["snake_case", /^[a-z][a-z\d_]*$/],
  ["UPPER_SNAKE_CASE", /^[A-Z][A-Z\d_]*$/],
  ["kebab-case", /^[a-z][a-z\d-]*$/],
  ["camelCase", /^[a-z][a-zA-Z\d]*$/],
  ["PascalCase", /^[A-Z][a-zA-Z\d]*$/],
  ["mixed", /^[a-zA-Z][\w-]*$/],
];

/** A name of one word fits each of these. */
const ALSO_FITS: Record<string, string[]> = {
  lowercase: ["snake_case", "camelCase", "kebab-case"],
  UPPERCASE: ["UPPER_SNAKE_CASE", "PascalCase"],
};
const GROUPS = ["types", "functions and methods", "constants", "variables", "fields", "properties"] as const;

interface Name {
  /** Undefined for a name that has no case: an operator, or one in another script. */
  value: string | undefined;
  subject?: string;
  cite: Cite;
}

/** The case of each kind of definition in one language. */
export function namingHabits(symbols: readonly CodeSymbol[], language: string): Habit[] {
  const groups = Map.groupBy(symbols.filter(isFreelyNamed), groupOf);
  return GROUPS.flatMap((group) => {
    const names = (groups.get(group) ?? []).map((symbol): Name => ({
      value: language === "Go" ? goCaseOf(symbol.name) : caseOf(symbol.name),
      subject: symbol.name,
      cite: citeSymbol(symbol),
    }));
    return caseHabit(group, names);
  });
}

/** The case of file names, up to their first dot. */
export function fileNameHabit(files: readonly SnapshotFile[]): Habit[] {
  const chosen = files.filter(({ path }) => !/(?:package|module)-info\.java$/.test(path));
  return caseHabit(
    "file names",
    chosen.map(({ path }) => ({ value: caseOf(nameOf(path).split(".")[0]), cite: citeLine(path, 1) })),
  );
}

/** Names of several words come first, as they make the better examples. */
function caseHabit(topic: string, names: readonly Name[]): Habit[] {
  const cased = names.filter((name): name is Observation => name.value !== undefined);
  const [telling, short] = [false, true].map((isShort) => cased.filter(({ value }) => value in ALSO_FITS === isShort));
  const shortCounts = [...countBy(short, ({ value }) => value)];
  const votes = [...countBy(telling, ({ value }) => value)].map(([value, count]) => ({
    value,
    count: count + sumBy(shortCounts, ([other, count]) => ALSO_FITS[other].includes(value) ? count : 0),
  }));
  const usual = sortedBy(votes, ({ count }) => -count, ({ value }) => value).at(0)?.value;
  const fitted = short.map((name) => usual && ALSO_FITS[name.value].includes(usual) ? { ...name, value: usual } : name);
  return habitOf(topic, [...telling, ...fitted]);
}

/** Marks of privacy and Ruby's `?`, `!` and `=` are no part of the case. */
function caseOf(name: string): string | undefined {
  const word = name.replace(/^[_#$@]+|[?!=]$/g, "");
  return CASES.find(([, pattern]) => pattern.test(word))?.[0];
}

/** In Go the first letter says who can see a name, and is no matter of style. */
function goCaseOf(name: string): string | undefined {
  return /^_?[a-zA-Z][a-zA-Z\d]*$/.test(name) ? "MixedCaps" : caseOf(name);
}

/** Type variables follow conventions of their own. */
function isFreelyNamed({ name, signature }: CodeSymbol): boolean {
  return name !== "default" && !name.startsWith("__") && !/\b(?:TypeVar|ParamSpec)\(/.test(signature);
}

function groupOf({ kind, owner, name, path, members }: CodeSymbol): typeof GROUPS[number] | undefined {
  const isConstructorFunction = kind === "function" && members.some((member) => member.kind === "method");
  if (isTypeKind(kind) || (isConstructorFunction && /^[A-Z]/.test(name))) return "types";
  // JSX takes a name in lower case for an HTML element.
  if (kind === "function" && /\.[jt]sx$/.test(path) && /^[A-Z]/.test(name)) return undefined;
  if (kind === "function" || kind === "method") return "functions and methods";
  if (owner?.kind === "enum") return undefined;
  // Python marks the constants of a class, and the members of an enumeration, by their case alone.
  if (kind === "field" && path.endsWith(".py") && name === name.toUpperCase()) return "constants";
  if (kind === "constant") return "constants";
  if (kind === "variable") return "variables";
  return kind === "field" ? "fields" : kind === "property" ? "properties" : undefined;
}
