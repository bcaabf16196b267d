import { GO } from "../go/dialect.ts";
import { PYTHON } from "../python/dialect.ts";
import { TYPESCRIPT } from "../typescript/dialect.ts";
import type { Dialect } from "./types.ts";

/** The languages whose syntax trees are inspected, under the names that the snapshot gives them. */
export const DIALECTS: ReadonlyMap<string, Dialect> = new Map([
  ["Go", GO],
  ["JavaScript", TYPESCRIPT],
  ["Python", PYTHON],
  ["TypeScript", TYPESCRIPT],
]);
