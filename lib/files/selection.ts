import { memoize } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import { expandBraces } from "../base/glob/braces.ts";
import { globMatcher } from "../base/glob/mod.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import { clip } from "../base/text.ts";
import type { Selection } from "./types.ts";

type PathTest = (path: string) => boolean;

/** `!(a)` and `@(a|b)`. Taken as names, they would match nothing without a word. */
const EXTENDED_GLOB = /!\(|\([^()|]*\|/;
const MOST_SEGMENTS = 64;
const LONGEST_QUOTE = 200;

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
  const isFolderIncluded: PathTest = memoize((folder: string) =>
    folder !== "" && (isIncluded(folder) || isFolderIncluded(folderOf(folder)))
  );
  return {
    excludes: matcherOf(exclude.map(rootedGlob)),
    includes: (path) => include.length === 0 || isIncluded(path) || isFolderIncluded(folderOf(path)),
    names: namingTest(includeGlobs),
    obeysGit,
  };
}

/** As in `.gitignore`, a pattern with no slash but a final one matches at any depth. */
function rootedGlob(pattern: string): string {
  const glob = joinPath(pattern), quoted = JSON.stringify(clip(pattern, LONGEST_QUOTE));
  if (pattern.trim() === "" || glob.split("/")[0] === "..") {
    throw new InputError(`The pattern ${quoted} names nothing in the codebase: give a path inside it`);
  }
  if (!expandBraces(glob)) throw new InputError(`The braces of ${quoted} stand for too many patterns: use a wildcard`);
  if (EXTENDED_GLOB.test(glob.replace(/\\./gs, "_"))) {
    throw new InputError(
      `The pattern ${quoted} is an extended glob: write a choice as {a,b}, and a "(" of a name as "?"`,
    );
  }
  if (glob === "") return "**";
  return /\/./.test(pattern) ? glob : `**/${glob}`;
}

function matcherOf(globs: string[]): PathTest {
  const matches = globMatcher(globs);
  return (path) => path !== "" && matches(path);
}

/** Whether a glob reaches a folder with a segment that is the folder's very name. */
function namingTest(globs: string[]): PathTest {
  const starts = globs.flatMap((glob) => {
    // No folder lies deeper, and each start is a glob of its own.
    const segments = glob.split("/", MOST_SEGMENTS);
    return segments.map((name, index) => ({ name, start: () => segments.slice(0, index + 1).join("/") }));
  });
  const byName = Map.groupBy(starts, ({ name }) => name);
  const matcherFor = memoize((name: string) => matcherOf(byName.get(name)!.map(({ start }) => start())));
  return (folder) => byName.has(nameOf(folder)) && matcherFor(nameOf(folder))(folder);
}
