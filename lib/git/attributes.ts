/** The attributes of a path, as gitattributes(5) describes them. */

import { memoize } from "../base/collections.ts";
import { ANY_DEPTH, globMatcher } from "../base/glob/mod.ts";
import { foldersAbove, joinPath, relativePath } from "../base/paths.ts";
import { linesOf } from "../base/text.ts";

/** Those that are set, each with its value or `""`. */
export type Attributes = ReadonlyMap<string, string>;

interface Rule {
  /** Takes a path below the folder of the rule's file. */
  matches(path: string): boolean;
  /** Such as `text`, `-diff` and `filter=lfs`. */
  states: string[];
}

const MACRO = "[attr]";

/** Paths are from the top of the work tree. `textOf` reads a file there, and `overrides` is `info/attributes`. */
export function attributeFinder(textOf: (path: string) => string, overrides: string): (path: string) => Attributes {
  const textIn = (folder: string) => textOf(joinPath(folder, ".gitattributes"));
  const rulesIn = memoize((folder: string) => rulesOf(textIn(folder)));
  const lastRules = rulesOf(overrides);
  const macros = new Map(
    wordsByLine(`${textIn("")}\n${overrides}`).filter(([first]) => first.startsWith(MACRO))
      .map(([first, ...states]) => [first.slice(MACRO.length), states]),
  );
  return (path) => {
    const rules = [
      ...foldersAbove(path).reverse()
        .flatMap((folder) => rulesIn(folder).filter(({ matches }) => matches(relativePath(folder, path)))),
      ...lastRules.filter(({ matches }) => matches(path)),
    ];
    const attributes = new Map<string, string>();
    for (const state of rules.flatMap(({ states }) => states).flatMap((it) => [it, ...macros.get(it) ?? []])) {
      const [name, value = ""] = state.split("=");
      if (/^[-!]/.test(name)) attributes.delete(name.slice(1));
      else attributes.set(name, value);
    }
    return attributes;
  };
}

function rulesOf(text: string): Rule[] {
  return wordsByLine(text).filter(([first]) => !first.startsWith(MACRO)).map(([written, ...states]) => {
    const pattern = written.replace(/^"(.*)"$/, "$1").replace(/(?<!\\)[{}]/g, "\\$&");
    const glob = pattern.includes("/") ? pattern.replace(/^\//, "") : `${ANY_DEPTH}/${pattern}`;
    return { matches: globMatcher([glob]), states };
  });
}

function wordsByLine(text: string): string[][] {
  return linesOf(text).map((line): string[] => line.match(/"[^"]*"|\S+/g) ?? [])
    .filter(([first]) => first !== undefined && !first.startsWith("#"));
}
