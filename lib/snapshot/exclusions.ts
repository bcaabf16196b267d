/** What is left out of every codebase, whatever git says. */
import * as z from "zod";
import policy from "../../policies/exclusions.json" with { type: "json" };
import { extensionOf, folderOf, nameOf } from "../base/paths.ts";
import { loadPolicy } from "../base/policy.ts";
import { CONVENTIONS } from "./conventions.ts";
import { anyPatternSchema, nameSetSchema } from "./patterns.ts";

/** Lists of names under the reason for leaving them out, as a map from name to reason. */
const reasonsSchema = z.record(z.string(), z.array(z.string())).transform((groups) =>
  new Map(Object.entries(groups).flatMap(([reason, names]) => names.map((name) => [name, reason])))
);

export const EXCLUSIONS = loadPolicy(
  "exclusions",
  z.strictObject({
    deepestFolder: z.int().positive(),
    largestFileMegabytes: z.int().positive(),
    /** Past these, the model of a codebase would outgrow the runtime's heap. */
    mostFiles: z.int().positive(),
    mostCodeMegabytes: z.int().positive(),
    /** Names that belong to a checkout, or to plumb, and not to the project. */
    neverListed: z.strictObject({ folders: anyPatternSchema(), files: anyPatternSchema() }),
    folders: reasonsSchema,
    caches: nameSetSchema,
    virtualEnvironmentMarkers: nameSetSchema,
    files: reasonsSchema,
    sourcePackages: z.strictObject({
      names: nameSetSchema,
      outputMarkers: anyPatternSchema(),
      sourceMarkers: anyPatternSchema(),
      /** Narrower, for the subfolders: `build/lib/` is full of copied Python. */
      nestedSourceMarkers: anyPatternSchema(),
      manifests: nameSetSchema,
      assetFolders: nameSetSchema,
    }),
  }),
  policy,
);

/** A folder's surroundings, without what git ignores. Each is looked up only when the name leaves a doubt. */
export interface Surroundings {
  inside(): string[];
  inSubfolders(): string[];
  beside(): string[];
}

/** Why a folder is left out by default, if it is. */
export function folderExclusion(path: string, names: Surroundings): string | undefined {
  const name = nameOf(path);
  if (EXCLUSIONS.caches.has(name)) return "cache";
  const reason = EXCLUSIONS.folders.get(name);
  if (reason !== undefined && !EXCLUSIONS.sourcePackages.names.has(name)) return reason;
  if (names.inside().some((name) => EXCLUSIONS.virtualEnvironmentMarkers.has(name))) return "virtual environment";
  return reason === undefined || isSourcePackage(path, names) ? undefined : reason;
}

/** Why a file is left out by default, if it is. */
export function fileExclusion(path: string): string | undefined {
  return EXCLUSIONS.files.get(extensionOf(path));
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
