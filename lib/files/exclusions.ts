/** What is left out of every codebase, whatever git says. */
import { extensionOf, folderOf, foldersAbove, nameOf } from "../base/paths.ts";
import { CONVENTIONS } from "./conventions.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import { isOwnPackage } from "./vendored.ts";

/** The reason for a folder that plumb wrote, which is not listed. */
export const KNOWLEDGE_BASE = "knowledge base";

/** A folder's surroundings, without what git ignores. Each is looked up only when the name leaves a doubt. */
export interface Surroundings {
  inside(): string[];
  inSubfolders(): string[];
  beside(): string[];
  /** The text of a few code files in the folder or below it, and of a few around it. */
  codeInside(): string[];
  codeBeside(): string[];
}

/** Why a folder is left out by default, if it is. */
export function folderExclusion(path: string, names: Surroundings): string | undefined {
  const name = nameOf(path);
  if (EXCLUSIONS.caches.has(name)) return "cache";
  if (/.-dissection$/.test(name) && !holdsOnlyCode(names)) return KNOWLEDGE_BASE;
  const reason = EXCLUSIONS.folders.get(name);
  const isVendor = EXCLUSIONS.vendored.names.has(name);
  if (reason !== undefined && !isVendor && !EXCLUSIONS.sourcePackages.names.has(name)) return reason;
  if (names.inside().some((name) => EXCLUSIONS.virtualEnvironmentMarkers.has(name))) return "virtual environment";
  if (reason === undefined || foldersAbove(path).some((it) => CONVENTIONS.packageTrees.test(`/${it}`))) {
    return undefined;
  }
  return (isVendor ? isOwnPackage : isSourcePackage)(path, names) ? undefined : reason;
}

/** Why a file is left out by default, if it is. */
export function fileExclusion(path: string): string | undefined {
  return EXCLUSIONS.files.get(extensionOf(path));
}

/** Whether a folder has sources, and nothing that marks a knowledge base. */
function holdsOnlyCode(names: Surroundings): boolean {
  const inside = names.inside();
  if (inside.includes("manifest.yaml") || inside.includes("index.md")) return false;
  const { sourceMarkers, manifests } = EXCLUSIONS.sourcePackages;
  return [...inside, ...names.inSubfolders()].some((name) => sourceMarkers.test(name) || manifests.has(name));
}

function isSourcePackage(path: string, names: Surroundings): boolean {
  const { outputMarkers, sourceMarkers, nestedSourceMarkers, manifests, assetFolders } = EXCLUSIONS.sourcePackages;
  const inside = names.inside();
  if (inside.some((name) => outputMarkers.test(name))) return false;
  if (inside.some((name) => sourceMarkers.test(name))) return true;

  const above = folderOf(path).split("/");
  const isPackage = inside.some((name) => manifests.has(name));
  if (isPackage && (inside.includes("src") || CONVENTIONS.workspaceFolders.has(above.at(-1)!))) return true;
  if (names.inSubfolders().some((name) => nestedSourceMarkers.test(name))) return true;

  // Tools write their output beside a manifest, and bundles are served from among the assets.
  if (names.beside().some((name) => manifests.has(name)) || above.some((name) => assetFolders.has(name))) return false;
  return above.some((name) => CONVENTIONS.sourceRoots.has(name)) || names.beside().includes("__init__.py");
}
