/** The libraries whose values the linker is told of, since no declaration shows them. */

import type { Evaluator } from "../../link/evaluator.ts";
import type { LibraryTypes } from "../../link/inference/library_types.ts";

/** By family of languages. The first to answer is believed. */
const LIBRARIES: Readonly<Record<string, readonly (new (evaluator: Evaluator) => LibraryTypes)[]>> = {};

export function librariesOf(family: string, evaluator: Evaluator): LibraryTypes[] {
  return LIBRARIES[family]?.map((Library) => new Library(evaluator)) ?? [];
}
