import * as z from "zod";
import policy from "../../policies/exclusions.json" with { type: "json" };
import { loadPolicy } from "../base/policy.ts";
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
    vendored: z.strictObject({
      names: nameSetSchema,
      /** Names, in the folder or a subfolder, that a package manager leaves or that copied libraries have. */
      libraryMarkers: anyPatternSchema(),
      /** Names that make a subfolder a project of its own. */
      packageMarkers: anyPatternSchema(),
      /** Tested against the first lines of a file. */
      notices: anyPatternSchema("i"),
      /** Names that the parts of an application have. */
      ownNames: anyPatternSchema(),
      ownParents: nameSetSchema,
      libraryParents: nameSetSchema,
    }),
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
