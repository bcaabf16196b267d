/** The conventions of product code, counted for each language. */

import { memoizeWeakly } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import type { SnapshotFile } from "../../files/types.ts";
import { isTypeKind } from "../../languages/facts.ts";
import { citeSymbol, type CodeSymbol } from "../../link/graph.ts";
import type { Codebase } from "../codebase.ts";
import { productFiles, testFiles } from "../product.ts";
import { checkRules, formattingHabits, type RuleCheck } from "./formatting.ts";
import { type Habit, habitOf } from "./habit.ts";
import { importHabits } from "./imports.ts";
import { testHabits, typePerFileHabit } from "./layout.ts";
import { fileNameHabit, namingHabits } from "./naming.ts";

export type Aspect = "naming" | "layout" | "imports" | "formatting" | "docs";

export interface Conventions {
  /** The language with the most files first. */
  languages: { language: string; files: number; habits: Record<Aspect, Habit[]> }[];
  checks: RuleCheck[];
}

/** What the product code usually does, and what its configuration asks for. */
export const conventionsOf: (codebase: Codebase) => Conventions = memoizeWeakly((codebase: Codebase) => {
  const groups = Map.groupBy(productFiles(codebase), ({ language }) => language!);
  return {
    languages: sortedBy(groups, ([, files]) => -files.length, ([language]) => language)
      .map(([language, files]) => ({ language, files: files.length, habits: habitsOf(codebase, language, files) })),
    checks: checkRules(codebase, productFiles(codebase)),
  };
});

function habitsOf(codebase: Codebase, language: string, files: readonly SnapshotFile[]): Record<Aspect, Habit[]> {
  const symbols = files.flatMap(({ path }) =>
    codebase.symbolsIn(path).filter(({ isTest, isLocal }) => !isTest && !isLocal)
  );
  const tests = testFiles(codebase).filter((file) => file.language === language);
  return {
    naming: namingHabits(symbols, language),
    layout: [...fileNameHabit(files), ...typePerFileHabit(symbols), ...testHabits(tests, files)],
    imports: importHabits(codebase, files, language),
    formatting: formattingHabits(codebase, files),
    docs: docHabits(codebase, symbols),
  };
}

/** A Python module whose name starts with an underscore exports only what the package passes on. */
function isInternal({ isPublic }: Codebase, symbol: CodeSymbol): boolean {
  return symbol.path.endsWith(".py") && /(?:^|\/)_[^_]/.test(symbol.path) && !isPublic(symbol);
}

const overridingIn = memoizeWeakly(({ relations }: Codebase) =>
  new Set(relations.filter(({ kind }) => kind === "overrides").map(({ from }) => from))
);

/** Overloads share one comment, and a method that overrides has that of its base. */
function docHabits(codebase: Codebase, symbols: readonly CodeSymbol[]): Habit[] {
  const overriding = overridingIn(codebase);
  const isExported = (symbol?: CodeSymbol): boolean =>
    !symbol || (symbol.visibility === "public" && isExported(symbol.owner));
  const exported = symbols.filter((symbol) =>
    isExported(symbol) && !isInternal(codebase, symbol) && !overriding.has(symbol) && !/^__/.test(symbol.name)
  );
  // Python has no docstring for an alias or a type variable.
  const documentable = exported.filter(({ kind, path }) => kind !== "type" || !path.endsWith(".py"));
  const kinds = Map.groupBy(documentable, ({ kind }) => isTypeKind(kind) ? "type" : kind);
  return (["type", "function", "method"] as const).flatMap((kind) => {
    const groups = Map.groupBy(kinds.get(kind) ?? [], ({ path, qualifiedName }) => `${path}::${qualifiedName}`);
    const observations = [...groups.values()].map((group) => {
      const symbol = group.find(({ doc }) => doc) ?? group[0];
      return { value: symbol.doc ? "documented" : "undocumented", subject: symbol.name, cite: citeSymbol(symbol) };
    });
    return habitOf(`exported ${kind}s`, observations);
  });
}
