import * as z from "zod";
import { sumBy } from "../lib/base/collections.ts";
import { counted } from "../lib/base/text.ts";
import type { Harvest } from "../lib/features/harvest/mod.ts";
import type { LaneReport } from "../lib/features/harvest/reports.ts";
import { defineCommand } from "./command.ts";
import { analysisFlags, folder, kb, repo } from "./options.ts";
import { listing } from "./report.ts";

const file = z.string().min(1, "expected a file").optional();

export const harvestCommand = defineCommand({
  name: "harvest",
  summary: "Turn what a team has written down into ranked, grounded work",
  examples: {
    "": "Mine docs/learned/ and write one objective",
    "--docs docs/adr": "Mine another folder of Markdown",
    "--manifest .plumb/harvest/manifest.json --lane root-1": "Print the report of one lane",
    "--candidates found.json": "Also ground candidates that were mined elsewhere",
  },
  options: z.object({
    repo,
    docs: folder.optional().meta({ value: "DIR", description: "The Markdown to mine (default: docs/learned)" }),
    manifest: file.meta({ value: "FILE", description: "Take the lanes from this manifest" }),
    lane: z.string().optional().meta({ value: "ID", description: "Report this lane alone, and write nothing" }),
    candidates: file.meta({ value: "FILE", description: "Further candidates to ground, as JSON" }),
    output: folder.optional().meta({
      short: "o",
      value: "DIR",
      description: "Where to write (default: .plumb/harvest)",
    }),
    kb,
    ...analysisFlags.shape,
  }),
  scope: ({ repo, kb, docs, manifest, lane, candidates, output }) => ({
    repo,
    knowledgeBase: kb,
    access: "look",
    places: {
      docs: { kind: "folder", typed: docs, triesRoot: true },
      manifest: { kind: "file", typed: manifest },
      candidates: { kind: "file", typed: candidates },
      ...lane === undefined && { output: { kind: "output", typed: output, usual: ".plumb/harvest" } },
    },
  }),
  async run(options, { repository, places, codebase, workspace }): Promise<Harvest | LaneReport> {
    const { harvestAll, harvestLane } = await import("../lib/features/harvest/mod.ts");
    const docs = places.folder("docs");
    const request = {
      shelf: docs && { folder: docs, prefix: places.pathInCodebase("docs") ?? docs.label },
      manifest: places.file("manifest"),
      candidates: places.file("candidates"),
      largeFile: options.largeFile,
    };
    const { reader, progress } = workspace.ports;
    const ports = { repository, reader, progress, output: places.folder("output"), codebase: () => codebase(options) };
    return workspace.consistently<Harvest | LaneReport>(() =>
      options.lane === undefined ? harvestAll(request, ports) : harvestLane(options.lane, request, ports)
    );
  },
  render: (result) => "lanes" in result ? renderHarvest(result) : [JSON.stringify(result)],
  hasFailed: (result) => "lanes" in result && result.failed_lanes.length > 0,
  tool: {
    description: "Follow the team's docs into the code and rank the improvements that this revision bears out.",
    input: ({ docs, manifest, lane, candidates }) => ({ docs, manifest, lane, candidates }),
    output: async () => (await import("../lib/features/harvest/reports.ts")).answerSchema,
    writes: "if-allowed",
  },
});

function renderHarvest({ objective, lanes, failed_lanes, uninspected_files, written, removed }: Harvest): string[] {
  const mined = `${counted(sumBy(lanes, ({ docs }) => docs), "doc")} in ${counted(lanes.length, "lane")}`;
  const omitted = sumBy(lanes, ({ omitted_count }) => omitted_count);
  return [
    ...objective
      ? [
        objective.theme,
        ...objective.items.flatMap(({ title, pointer, kind, confidence }, i) => [
          `  ${i + 1}. ${title}`,
          `     ${pointer} (${kind}, ${confidence})`,
        ]),
        `${mined}: ${
          counted(objective.items.length, "item")
        }, ${objective.backlog.length} in the backlog, ${omitted} omitted`,
      ]
      : [`${mined}: no candidate survived, so there is no objective`],
    ...listing("Failed lanes", failed_lanes.map(({ id, reason }) => `${id}: ${reason}`)),
    ...uninspected_files > 0 ? [`Not inspected: ${counted(uninspected_files, "source file")} that docs point to`] : [],
    ...written.map((path) => `Wrote ${path}`),
    ...removed.map((path) => `Removed ${path}`),
  ];
}
