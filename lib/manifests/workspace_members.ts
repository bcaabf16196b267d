import { globMatcher } from "../base/glob/mod.ts";
import { joinPath } from "../base/paths.ts";

/** `@(a|b)`, `+(a|b)` and `!(a|b)`, which the package managers of JavaScript read as a choice and as all others. */
const CHOICE = /(?<!\\)[@+]\(([^()]*)\)/g;
const ALL_OTHERS = /(?<!\\)!\(([^()]*)\)/g;

/** Whether the `members` of a workspace take in a folder, which is given from the workspace's own. */
export function memberTest(members: readonly string[]): (folder: string) => boolean {
  const globs = members.filter((glob) => !glob.startsWith("!"));
  const excluded = [
    ...members.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
    ...globs.filter((glob) => glob.search(ALL_OTHERS) >= 0).map((glob) => glob.replace(ALL_OTHERS, "@($1)")),
  ];
  const isListed = matcherOf(globs), isExcluded = matcherOf(excluded);
  return (folder) => folder === "" || (isListed(folder) && !isExcluded(folder));
}

function matcherOf(globs: readonly string[]): (folder: string) => boolean {
  const withBraces = (glob: string) =>
    glob.replace(ALL_OTHERS, "*").replace(
      CHOICE,
      (_, list) => list.includes("|") ? `{${list.replaceAll("|", ",")}}` : list,
    );
  return globMatcher(globs.map((glob) => withBraces(joinPath(glob))));
}
