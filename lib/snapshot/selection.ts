import picomatch from "picomatch";
import { InputError } from "../base/errors.ts";
import { foldersAbove, joinPath, nameOf } from "../base/paths.ts";
import type { Selection } from "./types.ts";

type PathTest = (path: string) => boolean;

/** `--include` and `--exclude`, ready to be asked about paths. */
export interface Selector {
  /** Whether an `--exclude` matches this very path. */
  excludes: PathTest;
  /** Whether an `--include` matches the path or a folder above it. Without any, everything is included. */
  includes: PathTest;
  /** Whether an `--include` spells out this folder's name, where a wildcard would only happen to match it. */
  names: PathTest;
  /** Whether what git ignores stays out even of a folder that is named. */
  obeysGit: boolean;
}

/** Compiles the globs. */
export function selectorOf({ include, exclude, obeysGit = false }: Selection): Selector {
  const includeGlobs = include.map(rootedGlob);
  const isIncluded = matcherOf(includeGlobs);
  return {
    excludes: matcherOf(exclude.map(rootedGlob)),
    includes: (path) => include.length === 0 || isIncluded(path) || foldersAbove(path).some(isIncluded),
    names: (folder) => includeGlobs.some((glob) => spellsOut(glob, folder)),
    obeysGit,
  };
}

/** As in `.gitignore`, a pattern with no slash but a final one matches at any depth. */
function rootedGlob(pattern: string): string {
  const glob = joinPath(pattern);
  if (pattern.trim() === "" || glob.split("/")[0] === "..") {
    throw new InputError(`The pattern ${JSON.stringify(pattern)} names nothing in the codebase: give a path inside it`);
  }
  if (glob === "") return "**";
  return /\/./.test(pattern) ? glob : `**/${glob}`;
}

function matcherOf(globs: string[]): PathTest {
  const matches = picomatch(globs, { dot: true, nonegate: true, windows: false });
  // A path as typed comes first: to a glob, the brackets of `app/(site)` mean something else.
  const isLiteral = (path: string) => globs.some((glob) => glob === path || glob === `**/${nameOf(path)}`);
  return (path) => path !== "" && (isLiteral(path) || matches(path));
}

function spellsOut(glob: string, folder: string): boolean {
  return glob.split("/").some((segment, index, segments) =>
    segment === nameOf(folder) && matcherOf([segments.slice(0, index + 1).join("/")])(folder)
  );
}
