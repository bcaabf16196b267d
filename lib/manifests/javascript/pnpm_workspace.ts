import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts } from "../types.ts";
import { sharedVersionsOf } from "./specifiers.ts";

/** Reads `pnpm-workspace.yaml`. */
export function catalog(path: string, text: string): CatalogFacts {
  const settings = readYamlMapping(path, text);
  const { texts: members, cite } = settings.get("packages").or(settings.get("catalog"));
  return {
    workspace: { ecosystem: "npm", members, sharedVersions: sharedVersionsOf(settings), cite },
    tools: [{ name: "pnpm", manages: "npm", cite: settings.head }],
  };
}
