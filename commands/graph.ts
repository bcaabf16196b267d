import { z } from "zod";
import { defineCommand } from "./command.ts";
import { analysisFlags, analysisOptions, kb, repo } from "./options.ts";

export const graphCommand = defineCommand({
  name: "graph",
  summary: "Print the files, symbols and imports of a codebase",
  examples: { "--format json > graph.json": "Save the graph of the current folder" },
  options: z.object({
    repo,
    format: z.enum(["json"], "expected json").default("json").meta({ value: "FORMAT", description: "What to print" }),
    kb,
    ...analysisFlags.shape,
  }),
  scope: ({ repo, kb }) => ({ repo, knowledgeBase: kb, access: "cache" }),
  async run(options, { repository, analysisPorts }) {
    const { analyse } = await import("../lib/analyse.ts");
    const { graphDocument } = await import("../lib/codebase/export/document.ts");
    return graphDocument(await analyse(repository, analysisOptions(options), analysisPorts(options.jobs)));
  },
});
