import * as z from "zod";
import { defineCommand } from "./command.ts";
import { analysisFlags, kb, repo } from "./options.ts";

export const graphCommand = defineCommand({
  name: "graph",
  summary: "Print the code graph as JSON, Mermaid, DOT or GraphML",
  examples: {
    "--format json > graph.json": "Save the graph of the current folder",
    "--format dot | dot -Tsvg > modules.svg": "Draw the modules with Graphviz",
    "--format mermaid --level symbol --include 'src/auth/**'": "Chart the calls within one folder",
  },
  options: z.object({
    repo,
    format: z.enum(["json", "mermaid", "dot", "graphml"], "expected json, mermaid, dot or graphml").default("json")
      .meta({ value: "FORMAT", description: "json, mermaid, dot or graphml" }),
    level: z.enum(["module", "file", "symbol"], "expected module, file or symbol").optional()
      .meta({ value: "LEVEL", description: "What a node is: module (the default), file or symbol" }),
    kb,
    ...analysisFlags.shape,
  }),
  scope: ({ repo, kb }) => ({ repo, knowledgeBase: kb, access: "cache" }),
  async run(options, context) {
    const { exportGraph } = await import("../lib/codebase/export/mod.ts");
    return exportGraph(await context.codebase(options), options.format, options.level);
  },
  render: (graph) => "lines" in graph ? graph.lines : [JSON.stringify(graph)],
});
