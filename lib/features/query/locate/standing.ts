/** How likely a file is to be changed, whatever the task. */

import { withoutExtension } from "../../../base/paths.ts";
import { isProductCode } from "../../../files/types.ts";
import type { Corpus } from "./corpus.ts";
import { type Document, termKey } from "./document.ts";

export type Standing = "product" | "declarations" | "test" | "aside";

/** Copies of others' code that are not left out of the codebase, since their folders' names do not prove it. */
const BORROWED = /^(?:deps|external)\/|(?:^|\/)(?:c?extern|third[_-]?party|3rd[_-]?party|_vendor|vendored)\//i;
const DECLARATIONS = /\.(?:d\.[cm]?ts|pyi)$/;
const HEADER = /\.h(?:pp)?$/;
const BODIES = [".c", ".cc", ".cpp"];
const TEST = termKey("names", "test");
const FEWEST_TESTS = 5;
const SHARE_OF_TESTS = 0.4;

export function standingOf(corpus: Corpus, document: Document): Standing {
  const { file, lengths } = document, tests = document.count(TEST);
  if (file.role === "test" || tests >= Math.max(FEWEST_TESTS, SHARE_OF_TESTS * lengths.defined)) return "test";
  if (!isProductCode(file) || BORROWED.test(file.path)) return "aside";
  return onlyDeclares(corpus, file.path) ? "declarations" : "product";
}

/** A header with no body beside it may well be the implementation. */
function onlyDeclares(corpus: Corpus, path: string): boolean {
  if (!HEADER.test(path)) return DECLARATIONS.test(path);
  return BODIES.some((extension) => corpus.documentAt(withoutExtension(path) + extension));
}
