/** The libraries whose values the linker is told of, since no declaration shows them. */

import type { Evaluator } from "../../link/evaluator.ts";
import type { Libraries, LibraryTypes } from "../../link/inference/library_types.ts";

/** By family of languages. The first to answer is believed. */
const LIBRARIES: Readonly<Record<string, readonly (new (evaluator: Evaluator) => LibraryTypes)[]>> = {};

export const librariesOf: Libraries = (family, evaluator) =>
  LIBRARIES[family]?.map((Library) => new Library(evaluator)) ?? [];
