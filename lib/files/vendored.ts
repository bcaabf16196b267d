/** Tells a folder of other people's code from a package about vendors, which shops and marketplaces have. */

import { folderOf } from "../base/paths.ts";
import { CONVENTIONS } from "./conventions.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import type { Surroundings } from "./exclusions.ts";

const NOTICE_WITHIN = 1500;

/** Whether a folder with a name such as `vendor` holds the project's own code. */
export function isOwnPackage(path: string, around: Surroundings): boolean {
  const { libraryMarkers, packageMarkers, ownNames, ownParents, libraryParents } = EXCLUSIONS.vendored;
  const { manifests, assetFolders } = EXCLUSIONS.sourcePackages;
  const above = folderOf(path).split("/"), parent = above.at(-1)!;
  const inside = around.inside(), below = around.inSubfolders();
  if (inside.some((name) => manifests.has(name))) {
    if (inside.includes("src") || CONVENTIONS.workspaceFolders.has(parent)) return true;
  }
  if ([...inside, ...below].some((name) => libraryMarkers.test(name))) return false;
  if (below.some((name) => packageMarkers.test(name) || manifests.has(name))) return false;
  if (hasForeignNotice(around)) return false;
  if (ownParents.has(parent) || inside.some((name) => ownNames.test(name))) return true;
  if (inside.includes("__init__.py") && inside.filter((name) => name.endsWith(".py")).length > 1) return true;

  // Package managers install beside a manifest, and libraries are copied among the assets.
  const isBesideManifest = parent === "" || around.beside().some((name) => manifests.has(name));
  return !isBesideManifest && !libraryParents.has(parent) && !above.some((name) => assetFolders.has(name));
}

/** Whether some code in the folder opens with a copyright or a licence that the code around it does not. */
function hasForeignNotice({ codeInside, codeBeside }: Surroundings): boolean {
  const notices = codeInside().flatMap(noticeOf);
  return notices.length > 0 && !new Set(notices).isSubsetOf(new Set(codeBeside().flatMap(noticeOf)));
}

/** Without its years and punctuation, which differ from file to file. */
function noticeOf(text: string): string[] {
  const line = text.slice(0, NOTICE_WITHIN).split("\n").find((line) => EXCLUSIONS.vendored.notices.test(line));
  return line === undefined ? [] : [line.replace(/\P{L}/gu, "")];
}
