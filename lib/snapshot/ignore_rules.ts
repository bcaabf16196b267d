import { firstOf } from "../base/collections.ts";
import { ANY_DEPTH, patternFinder, type Segments, segmentsOf } from "../base/glob/mod.ts";
import { joinPath, relativePath } from "../base/paths.ts";
import { linesOf } from "../base/text.ts";

/** One line of an ignore file. */
export interface IgnorePattern {
  segments: Segments;
  isNegated: boolean;
  isForFolders: boolean;
}

/** What one ignore file says of a path below it: undefined if nothing. */
type Layer = (path: string, isFolder: boolean) => boolean | undefined;

/** The ignore files in force in one folder. Paths are relative to the top of the work tree. */
export class IgnoreRules {
  /** `layers` has the innermost file first, because the first that speaks of a path decides. */
  constructor(private readonly ignoreCase: boolean, private readonly layers: readonly Layer[] = []) {}

  /** These rules, overridden by the ignore file of `folder`. */
  withFile(folder: string, text: string): IgnoreRules {
    if (text === "") return this;
    const cased = (text: string) => this.ignoreCase ? text.toLowerCase() : text;
    const lastFirst = linesOf(cased(text)).filter((line) => !line.startsWith("#")).map(parseIgnorePattern).reverse();
    const finderOf = (applies: (pattern: IgnorePattern) => boolean) =>
      patternFinder(lastFirst.map((pattern) => applies(pattern) ? [pattern.segments] : []), { isStrict: true });
    const forFolders = finderOf(() => true), forFiles = finderOf(({ isForFolders }) => !isForFolders);
    const layer: Layer = (path, isFolder) => {
      const index = (isFolder ? forFolders : forFiles)(cased(relativePath(folder, path)));
      return index === undefined ? undefined : !lastFirst[index].isNegated;
    };
    return new IgnoreRules(this.ignoreCase, [layer, ...this.layers]);
  }

  /** Whether an entry of a folder that is not ignored is itself. */
  ignores(path: string, isFolder: boolean): boolean {
    return firstOf(this.layers, (layer) => layer(path, isFolder)) ?? false;
  }

  /** Whether the rules ignore an entry of `folder` whatever its name, as `*` does. */
  ignoresAllIn(folder: string): boolean {
    const probe = joinPath(folder, "any name");
    return this.ignores(probe, false) && this.ignores(probe, true);
  }
}

/** Reads a line as git does. An empty one gives a pattern that matches nothing. */
export function parseIgnorePattern(line: string): IgnorePattern {
  const isNegated = line.startsWith("!"), text = withoutTrailingSpaces(line).slice(Number(isNegated));
  const glob = text.replace(/\/$/, "");
  if (glob === "") return { segments: [""], isNegated, isForFolders: false };
  const segments = segmentsOf(glob.includes("/") ? glob.replace(/^\//, "") : `${ANY_DEPTH}/${glob}`)
    .map((segment) => /^\*{3,}$/.test(segment) ? ANY_DEPTH : segment);
  // To git, `out/**` is all that lies in `out`, and not the folder.
  if (segments.at(-1) === ANY_DEPTH) segments.push("*");
  return { segments, isNegated, isForFolders: glob !== text };
}

/** A space behind a backslash stays. */
function withoutTrailingSpaces(line: string): string {
  let end = 0;
  for (const { 0: text, index } of line.matchAll(/\\.|[^ ]/gs)) end = index + text.length;
  return line.slice(0, end);
}
