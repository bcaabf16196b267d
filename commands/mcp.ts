import * as z from "zod";
import { NETWORK_VARIABLES } from "../lib/host/network.ts";
import { defineCommand } from "./command.ts";
import { analysisFlags, commaList, folder, kb, repo } from "./options.ts";

const options = z.object({
  repo,
  kb,
  tools: commaList
    .meta({ value: "LIST", description: "Serve these tools, or all (default: the few that an agent needs)" }),
  structured: z.boolean().default(false)
    .meta({ description: "Answer a program: with structuredContent and output schemas, and never in pages" }),
  artifacts: folder.optional().meta({ value: "DIR", description: "The only folder where tools may write" }),
  net: z.boolean().default(false).meta({ description: "Let tools use the public web" }),
  ...analysisFlags.shape,
});

export type ServerOptions = z.output<typeof options>;

export const mcpCommand = defineCommand({
  name: "mcp",
  summary: "Serve the queries to an agent over the Model Context Protocol, on stdio",
  examples: {
    "": "Serve the current folder, read-only",
    "../shop --artifacts /tmp/shop": "Let tools keep their reports",
    "--tools all --structured": "Serve a program",
  },
  options,
  scope: ({ repo, kb, artifacts, net }) => ({
    repo,
    knowledgeBase: kb,
    access: "look",
    places: { artifacts: { kind: "output", typed: artifacts } },
    net: net ? { hosts: "public", variables: NETWORK_VARIABLES } : undefined,
  }),
  staysWarm: () => true,
  async run(options, context): Promise<void> {
    const { serve } = await import("./mcp/server.ts");
    await serve(options, context);
  },
});
