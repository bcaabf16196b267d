import { citeLine } from "../../base/cite.ts";
import { joinPath, literalGlob } from "../../base/paths.ts";
import type { CatalogFacts } from "../types.ts";
import { goVersions, readDirectives } from "./directives.ts";

/** Reads `go.work`. */
export function catalog(path: string, text: string): CatalogFacts {
  const directives = readDirectives(path, text);
  const uses = directives.filter(({ verb }) => verb === "use");
  const members = uses.flatMap(({ words }) => words).map((folder) => literalGlob(joinPath(folder)) || ".");
  const cite = uses.length > 0 ? { ...uses[0].cite, end: uses.at(-1)!.cite.end } : citeLine(path, 1);
  return { workspace: { ecosystem: "go", members, sharedVersions: [], cite }, tools: goVersions(directives) };
}
