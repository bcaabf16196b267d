/** Absolute paths as the operating system spells them. The pure core never sees one. */

import { isAbsolute, relative, sep } from "node:path";

/** A native path with forward slashes. */
export function withForwardSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** `path` as a path inside `folder` (`""` for the folder itself), or undefined when it lies elsewhere. */
export function pathInside(folder: string, path: string): string | undefined {
  const inner = withForwardSlashes(relative(folder, path));
  return inner === ".." || inner.startsWith("../") || isAbsolute(inner) ? undefined : inner;
}
