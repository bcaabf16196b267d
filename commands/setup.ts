import * as z from "zod";
import { AGENT_NAMES, WRITABLE } from "../lib/features/setup/names.ts";
import { resultLines } from "../lib/features/setup/render.ts";
import { defineCommand } from "./command.ts";
import { commaList, repo } from "./options.ts";

export const setupCommand = defineCommand({
  name: "setup",
  summary: "Connect the repository's coding agents to plumb",
  examples: {
    "": "Preview and ask, for the agents that it shows signs of",
    "--agent claude --agent codex --yes": "Connect these two without asking",
    "--remove": "Restore what was there",
  },
  options: z.object({
    repo,
    agent: commaList.pipe(z.array(z.enum(AGENT_NAMES, `expected some of ${AGENT_NAMES.join(", ")}`))).meta({
      value: "NAME",
      choices: AGENT_NAMES,
      description: `Only these agents: ${AGENT_NAMES.join(", ")}`,
    }),
    yes: z.boolean().default(false).meta({ short: "y", description: "Make the changes without asking" }),
    remove: z.boolean().default(false).meta({ description: "Take out what setup added" }),
  }),
  scope: ({ repo }) => ({
    access: "none",
    places: { repo: { kind: "folder", typed: repo } },
    amends: WRITABLE,
    amendsOnly: "repo",
  }),
  async run(options, { places, dialog, amend }) {
    const { setUp } = await import("../lib/features/setup/mod.ts");
    return setUp(options, {
      files: places.folder("repo")!,
      dialog,
      amend: (amendments) => amend(amendments.map((amendment) => ({ ...amendment, place: "repo" }))),
    });
  },
  render: resultLines,
  hasFailed: ({ files }) => files.some(({ action }) => action === "skip"),
});
