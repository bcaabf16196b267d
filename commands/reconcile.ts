import * as z from "zod";
import { WRITABLE } from "../lib/features/reconcile/file_names.ts";
import { resultLines } from "../lib/features/reconcile/render.ts";
import type { Reconciliation } from "../lib/features/reconcile/schema.ts";
import { ANSWERS, DOMAINS, SEVERITIES } from "../lib/features/reconcile/types.ts";
import { defineCommand } from "./command.ts";
import { analysisFlags, folder, kb, repo } from "./options.ts";

const domains = z.array(z.string()).default([])
  .transform((lists) => lists.flatMap((list) => list.toLowerCase().replaceAll("detect-", "").split(/ *, */)))
  .pipe(z.array(z.enum(DOMAINS, `expected some of ${DOMAINS.join(", ")}`)));
const severity = z.string().transform((name) => SEVERITIES.find((known) => known.toLowerCase() === name.toLowerCase()))
  .pipe(z.enum(SEVERITIES, "expected High, Medium, Low or Info"));

export const reconcileCommand = defineCommand({
  name: "reconcile",
  summary: "Find where the context files contradict the code, and mend them",
  examples: {
    "": "Check AGENTS.md, CLAUDE.md, tech.md and their like",
    "--check": "Fail in CI on drift or a contradiction",
    "--apply y": "Update versions and add what is missing",
    "--init": "Write a first set of context files",
  },
  options: z.object({
    repo,
    context: folder.optional().meta({
      value: "DIR",
      description: "The folder of tech.md and the like (default: JAAN_CONTEXT_DIR)",
    }),
    domain: domains.meta({
      value: "NAME",
      choices: DOMAINS,
      description: `Run only these detectors: ${DOMAINS.join(", ")}`,
    }),
    apply: z.enum(ANSWERS, "expected y, all, n or pick").optional().meta({
      value: "y|all|n|pick",
      description: "The answer to the preview",
    }),
    check: z.boolean().default(false).meta({ description: "Change nothing, and exit 1 on a discrepancy" }),
    failOn: severity.optional().meta({
      value: "SEVERITY",
      choices: SEVERITIES,
      description: "The least that fails --check (default: Medium)",
    }),
    init: z.boolean().default(false).meta({ description: "Write the context files that are not there yet" }),
    output: folder.optional()
      .meta({
        short: "o",
        value: "DIR",
        description: "Where the report goes (default: JAAN_OUTPUTS_DIR, or REPO/.plumb)",
      }),
    kb,
    jobs: analysisFlags.shape.jobs,
  })
    .refine(({ apply, check, init }) => !apply || !(check || init), {
      path: ["apply"],
      message: "it cannot be combined with --check or --init",
    })
    .refine(({ check, init }) => !(check && init), { path: ["init"], message: "it cannot be combined with --check" })
    .refine(({ failOn, check }) => !failOn || check, { path: ["failOn"], message: "it needs --check" }),
  scope({ repo, kb, context, output, apply, check, init }) {
    const hasReport = !init && (!check || output !== undefined);
    return {
      repo,
      knowledgeBase: kb,
      access: "look",
      places: {
        context: { kind: "folder", typed: context, variable: "JAAN_CONTEXT_DIR", mayBeNew: init },
        ...hasReport &&
          { output: { kind: "folder", typed: output, variable: "JAAN_OUTPUTS_DIR", usual: ".plumb", mayBeNew: true } },
      },
      amends: init || hasReport ? WRITABLE : undefined,
      amendsOnly: check || apply === "n" ? "output" : undefined,
    };
  },
  async run(options, { repository, places, clock, dialog, amend, codebase: load }): Promise<Reconciliation> {
    const { initialise, reconcile } = await import("../lib/features/reconcile/mod.ts");
    // Leaving files out would make them look absent, so the whole codebase is always read.
    const codebase = await load(analysisFlags.parse({ jobs: options.jobs }));
    const ports = {
      repository,
      context: places.folder("context"),
      contextPath: places.pathInCodebase("context"),
      output: places.folder("output"),
      clock,
      dialog,
      amend,
    };
    if (options.init) return initialise(codebase, ports);
    return reconcile(codebase, {
      domains: options.domain.length > 0 ? options.domain : DOMAINS,
      apply: options.apply ?? (dialog.isInteractive && !options.check ? "ask" : undefined),
      failOn: options.check ? options.failOn ?? "Medium" : undefined,
    }, ports);
  },
  render: resultLines,
  hasFailed: ({ passed }) => passed === false,
  tool: {
    description:
      "Find where AGENTS.md, CLAUDE.md, tech.md and other context files contradict the code. Changes nothing.",
    input: () => ({ context: z.string().optional(), domain: z.array(z.enum(DOMAINS)).optional() }),
    options: (input) => ({ ...input, check: true }),
    output: async () => (await import("../lib/features/reconcile/schema.ts")).reconciliationSchema,
  },
});
