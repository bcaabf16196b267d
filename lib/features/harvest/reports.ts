/** What a harvest prints and stores. */

import * as z from "zod";
import { type Candidate, opportunityOf, opportunitySchema } from "./candidate.ts";

const laneReportSchema = z.object({ opportunities: z.array(opportunitySchema), omitted_count: z.int() });

/** `breadth` is the number of distinct sites that have the item's theme. */
const itemSchema = opportunitySchema.extend({ breadth: z.int() });
const objectiveSchema = z.object({ theme: z.string(), items: z.array(itemSchema), backlog: z.array(itemSchema) });

const curationSchema = z.object({
  commit_sha: z.string().nullable(),
  /** Null when nothing survived. */
  objective: objectiveSchema.nullable(),
  lanes: z.array(z.object({ id: z.string(), docs: z.int(), reported: z.int(), omitted_count: z.int() })),
  failed_lanes: z.array(z.object({ id: z.string(), reason: z.string() })),
  /** Files that docs point to, and whose syntax trees the detectors did not see. */
  uninspected_files: z.int(),
});

/** A lane's report, or else a curation with the files that were written and removed. */
export const answerSchema = z.object({
  ...laneReportSchema.shape,
  ...curationSchema.shape,
  written: z.array(z.string()),
  removed: z.array(z.string()),
})
  .partial();

export type LaneReport = z.output<typeof laneReportSchema>;
export type Item = z.output<typeof itemSchema>;
export type Objective = z.output<typeof objectiveSchema>;
export type Curation = z.output<typeof curationSchema>;

/** The most candidates that one lane reports. */
export const LANE_CAP = 5;

/** The report of a lane, from all its eligible candidates in rank order. */
export function reportOf(ranked: readonly Candidate[]): LaneReport {
  const opportunities = ranked.slice(0, LANE_CAP).map(opportunityOf);
  return { opportunities, omitted_count: ranked.length - opportunities.length };
}
