import * as z from "zod";
import { defineCommand } from "./command.ts";
import { analysisFlags, folder, kb } from "./options.ts";

export const graphCommand = defineCommand({
  name: "graph",
  summary: "Print the code graph as JSON, Mermaid, DOT or GraphML",
  examples: {
    "--format json > graph.json": "Save the graph of the current folder",
    "--format dot | dot -Tsvg > modules.svg": "Draw the modules with Graphviz",
    "--format mermaid --level symbol --include 'src/auth/**'": "Chart the calls within one folder",
  },
  options: z.object({
    folder: folder.optional()
      .meta({ positional: true, value: "REPO", description: "The codebase's folder (default: .)" }),
    repo: folder.optional().meta({ short: "C", value: "REPO", description: "The same, as the queries take it" }),
    format: z.enum(["json", "mermaid", "dot", "graphml"], "expected json, mermaid, dot or graphml").default("json")
      .meta({ value: "FORMAT", description: "json, mermaid, dot or graphml" }),
    level: z.enum(["module", "file", "symbol"], "expected module, file or symbol").optional()
      .meta({ value: "LEVEL", description: "What a node is: module (the default), file or symbol" }),
    kb,
    ...analysisFlags.shape,
  }).refine(({ folder, repo }) => folder === undefined || repo === undefined, {
    path: ["repo"],
    message: "the codebase is already named by an argument",
  }),
  scope: ({ folder, repo, kb }) => ({ repo: repo ?? folder ?? ".", knowledgeBase: kb, access: "look" }),
  async run(options, context) {
    const { exportGraph } = await import("../lib/features/export/mod.ts");
    return context.workspace.consistently(async () =>
      exportGraph(await context.codebase(options), options.format, options.level)
    );
  },
  render: (graph) => "lines" in graph ? graph.lines : [JSON.stringify(graph)],
});
