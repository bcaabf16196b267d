import { linesOf } from "../../base/text.ts";
import { MalformedError } from "../../text/data/tree.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts, LockedVersion } from "../types.ts";
import { dependencyOf, splitAtVersion } from "./specifiers.ts";

/**
 * Reads `yarn.lock`. The classic format is not YAML, but it shares with the later one all that is needed: a line of
 * `name@range` descriptors, and a `version` line below it.
 */
export function catalog(path: string, text: string): CatalogFacts {
  const versions: LockedVersion[] = [];
  let descriptors: string[] = [];
  for (const [index, content] of linesOf(text).entries()) {
    const line = index + 1;
    if (/^[^\s#]/.test(content)) {
      const header = content.trimEnd().replace(/^\? (.*)/, "$1:");
      if (header.startsWith(": ")) versions.push(...pinned(`  ${header.slice(2)}`, line));
      else if (header.endsWith(":")) descriptors = header.slice(0, -1).replaceAll('"', "").split(", ");
      else throw new MalformedError(line, 'expected "name@range:"');
    } else versions.push(...pinned(content, line));
  }

  function pinned(content: string, line: number): LockedVersion[] {
    const version = /^ {2}"?version"?:? "?([^"\s]+)/.exec(content)?.[1];
    if (!version) return [];
    return descriptors.map(splitAtVersion).flatMap(([name, specifier]) => {
      if (specifier === undefined) return [];
      const { declared = "*", isLocal } = dependencyOf(name, specifier, "", { path, start: line, end: line });
      return { name, range: declared, version: isLocal || version.endsWith("-use.local") ? LOCAL : version, line };
    });
  }

  return lockFacts("npm", "yarn", versions);
}
