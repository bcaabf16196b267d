/** An accent is one code point in most typed text, and two in names that came from macOS. Both name the same file. */

import { memoizeWeakly } from "../base/collections.ts";
import { foldersAbove } from "../base/paths.ts";
import type { Snapshot } from "./types.ts";

const NOT_ASCII = /\P{ASCII}/u;

const spellingsIn = memoizeWeakly((files: Snapshot["files"]) => {
  const paths = files.keys().filter((path) => NOT_ASCII.test(path)).flatMap((path) => [path, ...foldersAbove(path)]);
  return Map.groupBy(new Set(paths), (path) => path.normalize());
});

/** The path of a file or folder in the Unicode form that the codebase has it in. Any other path stays as it is. */
export function storedSpelling({ files }: Snapshot, path: string): string {
  const spellings = NOT_ASCII.test(path) ? spellingsIn(files).get(path.normalize()) : undefined;
  return !spellings || spellings.includes(path) ? path : spellings[0];
}
