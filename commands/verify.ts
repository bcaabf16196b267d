import { z } from "zod";
import { counted } from "../lib/base/text.ts";
import { defineCommand } from "./command.ts";
import { kb, repo } from "./options.ts";
import { faultLine } from "./report.ts";

export const verifyCommand = defineCommand({
  name: "verify",
  summary: "Check a knowledge base against the code as it is now",
  examples: {
    "": "Check the knowledge base in the current folder",
    "../shop --kb /tmp/shop": "Check one that is kept elsewhere",
  },
  options: z.object({ repo, kb }),
  scope: ({ repo, kb }) => ({ repo, knowledgeBase: kb, access: "read" }),
  async run(_options, { repository, knowledgeBase }) {
    const { verifyKnowledgeBase } = await import("../lib/kb/verify/mod.ts");
    return { knowledgeBase: knowledgeBase!.label, ...verifyKnowledgeBase(repository, knowledgeBase!) };
  },
  render: ({ knowledgeBase, pages, cites, stalenessChecked, faults }) => [
    ...faults.map((fault) => faultLine(knowledgeBase, fault)),
    ...stalenessChecked ? [] : ["Staleness was not checked: the folder has no complete manifest from plumb"],
    `${counted(pages, "page")}, ${cites.verified} of ${cites.total} cites verified, ${counted(faults.length, "fault")}`,
  ],
  hasFailed: ({ faults }) => faults.length > 0,
});
