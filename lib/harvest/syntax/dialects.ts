import { GO } from "./go.ts";
import { PYTHON } from "./python.ts";
import type { Dialect } from "./types.ts";
import { TYPESCRIPT } from "./typescript.ts";

/** The languages whose syntax trees are inspected, under the names that the snapshot gives them. */
export const DIALECTS: ReadonlyMap<string, Dialect> = new Map([
  ["Go", GO],
  ["JavaScript", TYPESCRIPT],
  ["Python", PYTHON],
  ["TypeScript", TYPESCRIPT],
]);
