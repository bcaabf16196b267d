import { z } from "zod";
import { formatRange } from "../lib/base/cite.ts";
import { counted } from "../lib/base/text.ts";
import type { DissectSummary } from "../lib/kb/dissect.ts";
import { defineCommand } from "./command.ts";
import { analysisFlags, analysisOptions, folder, repo } from "./options.ts";
import { faultLine, listing, problemLine } from "./report.ts";

export const dissectCommand = defineCommand({
  name: "dissect",
  summary: "Write the knowledge base of a codebase",
  examples: {
    "": "Map the current folder",
    "../shop -o /tmp/shop": "Write nothing inside the codebase",
    "--exclude 'legacy/**'": "Leave a folder out",
  },
  options: z.object({
    repo,
    output: folder.optional()
      .meta({ short: "o", value: "DIR", description: "Where to write (default: REPO/<name>-dissection)" }),
    tier: z.literal([1, 2, 3], "expected 1, 2 or 3").optional()
      .meta({ value: "1|2|3", description: "How much the pages show, 1 being all (default: by the codebase's size)" }),
    ...analysisFlags.shape,
  }),
  scope: ({ repo, output }) => ({ repo, knowledgeBase: output, access: "write" }),
  async run(options, { repository, knowledgeBase, clock, buildId, analysisPorts }) {
    const { dissect } = await import("../lib/kb/dissect.ts");
    const output = knowledgeBase!;
    const ports = { ...analysisPorts(options.jobs), output, clock, buildId };
    const summary = await dissect(repository, { ...analysisOptions(options), tier: options.tier }, ports);
    return { output: output.label, ...summary };
  },
  render,
  hasFailed: ({ faults, failures }) => faults.length + failures.length > 0,
});

function render(result: DissectSummary & { output: string }): string[] {
  const { project, output, tier, counts, pages, cites, redactions } = result;
  const sizes = [counted(counts.files, "file"), counted(counts.modules, "module"), counted(counts.symbols, "symbol")];
  const injections = result.injections.map(({ rule, cite }) => `${formatRange(cite)}: ${rule}`);
  return [
    `Dissected ${project} (tier ${tier}): ${sizes.join(", ")}`,
    `Pages: ${pages.written.length} written, ${pages.unchanged.length} unchanged, ${pages.removed.length} removed`,
    `Cites: ${cites.verified} of ${cites.total} verified`,
    ...redactions > 0 ? [`Redacted: ${counted(redactions, "secret")}`] : [],
    ...pages.edited.map(({ page, keptAs }) => `Kept your edit of ${page} as ${keptAs}`),
    ...listing("Skipped", result.skipped.map(problemLine)),
    ...listing("Read in part", result.partlyRead.map(problemLine)),
    ...listing("Withheld as addressed to an agent", injections),
    ...listing("Faults", result.faults.map((fault) => faultLine(output, fault))),
    ...result.failures.map(({ stage, missing, reason }) => `The ${stage} stage could not make ${missing}: ${reason}`),
    `Start at ${output}/index.md`,
  ];
}
