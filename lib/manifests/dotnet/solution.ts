import { citeLine } from "../../base/cite.ts";
import { folderOf, literalGlob } from "../../base/paths.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads the projects of a solution. Both `.sln` and `.slnx` give the path of each in quotes. */
export function catalog(path: string, text: string): CatalogFacts {
  const members = [...text.matchAll(/"([^"\n]{1,500}\.(?:cs|fs|vb)proj)"/g)]
    .map(([, project]) => literalGlob(folderOf(project.replaceAll("\\", "/"))));
  return { workspace: { ecosystem: "nuget", members, sharedVersions: [], cite: citeLine(path, 1) } };
}
