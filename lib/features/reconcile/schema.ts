/** What `plumb reconcile --json` prints. */

import * as z from "zod";
import { DOMAINS, type Issue, ISSUES, SEVERITIES } from "./types.ts";

const discrepancy = z.object({
  seed_file: z.string(),
  section: z.string(),
  issue: z.enum(Object.keys(ISSUES) as Issue[]),
  detected: z.string(),
  seed_value: z.string(),
  severity: z.enum(SEVERITIES),
  change: z.enum(["UPDATE", "ADD", "STALE"]),
  /** The code that shows it; for an absence, the line that makes the claim. */
  cite: z.string(),
  domain: z.enum(DOMAINS),
  /** Missing for what the file does not list. */
  seed_line: z.int().optional(),
  /** The least that mends it: `--apply y`, `--apply pick`, or an edit by hand. */
  mend: z.enum(["auto", "pick", "manual"]),
  /** There once changes were offered. */
  outcome: z.enum(["applied", "skipped", "kept", "removed"]).optional(),
});

export const reconciliationSchema = z.object({
  version: z.literal(1),
  /** The context files that were read. */
  files: z.array(z.string()),
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
  discrepancies: z.array(discrepancy),
  lessons: z.array(z.string()),
  /** The files that were written, the report among them. */
  written: z.array(z.string()),
  /** There with `--check`. */
  passed: z.boolean().optional(),
});

export type Discrepancy = z.infer<typeof discrepancy>;
export type Reconciliation = z.infer<typeof reconciliationSchema>;
