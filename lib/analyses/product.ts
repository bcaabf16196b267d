/** The part of a codebase that its authors wrote and ship. */

import { memoizeWeakly } from "../base/collections.ts";
import { isProductCode, type SnapshotFile } from "../files/types.ts";
import type { CodeSymbol } from "../link/graph.ts";
import type { Codebase } from "./codebase.ts";

/** The parsed files of product code that are not empty, by path. */
export const productFiles: (codebase: Codebase) => SnapshotFile[] = memoizeWeakly(({ snapshot, facts }: Codebase) =>
  [...snapshot.files.values()].filter((file) => isProductCode(file) && file.lines > 0 && facts.get(file.path)?.code)
);

/** The definitions in those files, less local ones and those that only tests compile. */
export const productSymbols: (codebase: Codebase) => ReadonlySet<CodeSymbol> = memoizeWeakly((codebase: Codebase) =>
  new Set(
    productFiles(codebase).flatMap(({ path }) => codebase.symbolsIn(path)).filter(({ isTest, isLocal }) =>
      !isTest && !isLocal
    ),
  )
);

/** The files of tests that hold code and are no fixtures, by path. */
export function testFiles({ snapshot }: Codebase): SnapshotFile[] {
  return [...snapshot.files.values()].filter(({ role, isCode, purpose, lines }) =>
    role === "test" && isCode && purpose === undefined && lines > 0
  );
}
