/** What the paths of C and C++ files tell. */

import { folderOf, withoutExtension } from "../../base/paths.ts";

export function isHeader(path: string): boolean {
  return /\.(?:h|hh|hpp|hxx|ipp)$/i.test(path);
}

/** Whether the file is surely C. A `.h` file may be either language. */
export function isPlainC(path: string): boolean {
  return path.endsWith(".c");
}

/** Those of `items` whose paths share most names with the folder of `from`: for `src/unix/tcp.c`, the Unix ones. */
export function nearestTo<T extends { path: string }>(from: string, items: readonly T[]): readonly T[] {
  if (items.length < 2) return items;
  const folders = new Set(folderOf(from).split("/"));
  const scores = items.map(({ path }) => new Set(withoutExtension(path).split("/")).intersection(folders).size);
  const best = scores.reduce((a, b) => Math.max(a, b));
  return items.filter((_, position) => scores[position] === best);
}
