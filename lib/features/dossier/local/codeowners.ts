/** Who owns a file, by the `CODEOWNERS` of GitHub or GitLab. */

import ignore from "ignore";
import type { Codebase } from "../../../analyses/codebase.ts";
import { type Cite, citeLine } from "../../../base/cite.ts";
import { memoizeWeakly } from "../../../base/collections.ts";
import { linesOf } from "../../../base/text.ts";
import { isCostly } from "../../../files/ignore_rules.ts";
import { textOf } from "./mentions.ts";

export interface OwnerRule {
  /** `@handle`, `@org/team` or an address. None means that the files have no owner. */
  owners: string[];
  cite: Cite;
  /** Each of GitLab's sections names owners of its own. */
  section: string;
  matches(path: string): boolean;
}

/** The first that exists is the one that counts. */
const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];
const SECTION = /^\^?\[([^\]]+)\](?:\[\d+\])?(?=\s|$)/;
const LONGEST_PATTERN = 500;

const rulesIn = memoizeWeakly((codebase: Codebase): OwnerRule[] => {
  const path = PLACES.find((place) => codebase.snapshot.files.has(place));
  if (path === undefined) return [];
  let section = { name: "", owners: [] as string[] };
  return linesOf(textOf(codebase, path).content).flatMap((written, index) => {
    const line = written.split(/(?:^|\s)#/, 1)[0].trim();
    const [pattern, ...rest] = line.split(/(?<!\\)\s+/);
    const owners = rest.filter((word) => word.includes("@"));
    const heading = SECTION.exec(line);
    if (heading) section = { name: heading[1].toLowerCase(), owners };
    if (heading || pattern === "" || pattern.length > LONGEST_PATTERN || isCostly(pattern)) return [];
    const cite = citeLine(path, index + 1);
    return {
      owners: owners.length > 0 ? owners : section.owners,
      cite,
      section: section.name,
      matches: matcher(pattern),
    };
  });
});

/** The rules that decide for `path`: the last that matches, in each section. */
export function rulesFor(codebase: Codebase, path: string): OwnerRule[] {
  const matching = rulesIn(codebase).filter((rule) => rule.matches(path));
  return [...new Map(matching.map((rule) => [rule.section, rule])).values()];
}

/** The rules that name an owner, in whatever case. */
export function rulesNaming(codebase: Codebase, owner: string): OwnerRule[] {
  return rulesIn(codebase).filter(({ owners }) => owners.some((own) => own.toLowerCase() === owner.toLowerCase()));
}

/** As in `.gitignore`, except that brackets are literal and `docs/*` does not reach into the folders of `docs`. */
function matcher(pattern: string): (path: string) => boolean {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern.replace(/(?<!\\)[[\]]/g, "\\$&"));
  if (pattern.endsWith("/*")) rules.add(`!${pattern}/`);
  return (path) => rules.ignores(path);
}
