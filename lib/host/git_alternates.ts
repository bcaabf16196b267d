/**
 * The object folders that a repository borrows from. `objects/info/alternates` can name any repository on the disk and
 * can arrive in an archive, so it never widens the scope.
 */

import { join, resolve } from "node:path";
import { firstOf } from "../base/collections.ts";
import { unlessUnreadable } from "../base/errors.ts";
import type { Alternates } from "../base/ports.ts";
import { linesOf } from "../base/text.ts";
import { readOptionalText } from "../git/files.ts";
import { DiskFolder } from "./disk_folder.ts";
import { pathInside } from "./native_paths.ts";

/** Opens the alternates of the git folder `common`, and theirs, where they lie in one of the folders of `scope`. */
export function openAlternates(common: string, scope: string[]): Alternates {
  const alternates: Alternates = { folders: [], areAllInScope: true };
  const isInScope = (path: string) =>
    firstOf(scope, (folder) => {
      const inner = pathInside(folder, path);
      return inner === undefined ? undefined : unlessUnreadable(() => new DiskFolder(folder).stat(inner));
    })?.kind === "folder";

  const own = join(common, "objects");
  // A set visits what is added to it meanwhile, and each only once.
  const paths = new Set([own]);
  for (const path of paths) {
    if (!isInScope(path)) {
      alternates.areAllInScope &&= path === own;
      continue;
    }
    const folder = new DiskFolder(path);
    if (path !== own) alternates.folders.push(folder);
    for (const line of linesOf(readOptionalText(folder, "info/alternates"))) {
      if (line !== "" && !line.startsWith("#")) paths.add(resolve(path, line.replace(/^"(.*)"$/, "$1")));
    }
  }
  return alternates;
}
