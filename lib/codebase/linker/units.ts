/** A parsed file as the linker holds it: its facts, its language's rules, its symbols and where its imports lead. */

import { memoize } from "../../base/collections.ts";
import type { Catalog } from "../../catalog/types.ts";
import type { FileFacts } from "../../facts/types.ts";
import type { Base, CodeFacts, Definition } from "../../languages/facts.ts";
import type { LinkRules, Resolution } from "../../languages/linking.ts";
import { LANGUAGES } from "../../languages/table.ts";
import type { Snapshot } from "../../snapshot/types.ts";
import type { CodeSymbol } from "../types.ts";
import { createSymbols } from "./symbols.ts";

export interface Unit {
  path: string;
  facts: CodeFacts;
  rules: LinkRules;
  /** By the index of the definition. A repeated definition has the symbol of the first. */
  symbols: LinkedSymbol[];
  /** By the index of the import. */
  resolutions: Resolution[];
}

/** A symbol with the facts behind it. */
export interface LinkedSymbol extends CodeSymbol {
  unit: Unit;
  definition: Definition;
  /** The index of `definition` in its file. */
  index: number;
  owner?: LinkedSymbol;
  members: LinkedSymbol[];
  /** The bases that it is given apart from its definition, each with the place that gives it. */
  addedBases?: (Base & { unit: Unit; within?: number })[];
}

/** The parsed files by path, and the rules of each family of languages among them. */
export function createUnits(
  snapshot: Snapshot,
  facts: ReadonlyMap<string, FileFacts>,
  catalog: Catalog,
): { units: Map<string, Unit>; families: LinkRules[] } {
  const parsed = [...snapshot.files.values()].flatMap(({ path, language }) => {
    const code = facts.get(path)?.code;
    return code ? { path, code, family: LANGUAGES.get(language!)!.rules } : [];
  });
  const families = Map.groupBy(parsed, ({ family }) => family);
  const rulesOf = memoize((family: typeof parsed[number]["family"]) =>
    family({ snapshot, catalog, sources: new Map(families.get(family)!.map(({ path, code }) => [path, code])) })
  );
  const units = new Map(parsed.map(({ path, code, family }) => {
    const rules = rulesOf(family);
    const resolutions = code.imports.map((imported) => rules.resolve(path, imported));
    const unit: Unit = { path, facts: code, rules, symbols: [], resolutions };
    unit.symbols = createSymbols(unit);
    return [path, unit];
  }));
  return { units, families: [...families.keys()].map(rulesOf) };
}

/** The distinct symbols of a file, by line. */
export function symbolsOf(unit: Unit): LinkedSymbol[] {
  return unit.symbols.filter((symbol, index) => symbol.index === index).sort((a, b) => a.start - b.start);
}

/** The symbol of the definition that something stands `within`. */
export function symbolAround(unit: Unit, within: number | undefined): LinkedSymbol | undefined {
  return within === undefined ? undefined : unit.symbols[within];
}

/** Whether a line belongs to a test that stands among product code, as those of Rust do. */
export function isInTestItem(unit: Unit | undefined, line: number): boolean {
  return unit?.symbols.some(({ isTest, start, end }) => isTest && start <= line && line <= end) ?? false;
}
