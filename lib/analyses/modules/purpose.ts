/** What a module is for, in the words of its own README, package documentation or manifest. */

import type { Cited } from "../../base/cite.ts";
import { firstOf, memoizeWeakly } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { folderOf, nameOf, withoutExtension } from "../../base/paths.ts";
import type { ReadmeFacts } from "../../facts/types.ts";
import type { Package } from "../../manifests/types.ts";
import type { Codebase } from "../codebase.ts";
import { type Group, isInFolderPackage } from "./partition.ts";
import type { ModulePurpose } from "./types.ts";

const FRONT_FILE = /^(?:doc|__init__|index|mod|lib|main|package-info)$/;

/** Whether the file, by its name, speaks for its folder. */
export function isFrontFile(path: string): boolean {
  return FRONT_FILE.test(withoutExtension(nameOf(path)));
}

/** The README of each folder that has one. */
export const readmesByFolder: (codebase: Codebase) => ReadonlyMap<string, ReadmeFacts> = memoizeWeakly(
  ({ facts }: Codebase) => {
    const readmes = new Map<string, ReadmeFacts>();
    for (const [path, { readme }] of facts) {
      if (readme && !readmes.get(folderOf(path))?.summary) readmes.set(folderOf(path), readme);
    }
    return readmes;
  },
);

/** `headed` is the package that the group heads. The root's README is about the project, so it is not used. */
export function purposeOf(
  codebase: Codebase,
  readmes: ReadonlyMap<string, ReadmeFacts>,
  group: Group,
  headed: Package | undefined,
): ModulePurpose | undefined {
  const summaryOf = (folder?: string) => folder ? readmes.get(folder)?.summary : undefined;
  const stated = packageDoc(codebase, group) ?? headed?.description ?? summaryOf(group.root) ?? summaryOf(headed?.root);
  return stated && { text: stated.value, cite: stated.cite };
}

function packageDoc({ facts }: Codebase, { root, files }: Group): Cited<string> | undefined {
  const speakers = files.filter(({ role }) => role !== "generated").filter((file) =>
    files.length === 1 || (folderOf(file.path) === root && (isFrontFile(file.path) || isInFolderPackage(file)))
  );
  return firstOf(sortedBy(speakers, ({ path }) => isFrontFile(path) ? 0 : 1), ({ path }) => {
    const doc = facts.get(path)?.code?.doc;
    return doc && { value: doc.text, cite: { path, start: doc.start, end: doc.end } };
  });
}
