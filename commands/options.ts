/** Options that several commands share. */

import { z } from "zod";
import type { AnalysisOptions } from "../lib/analyse.ts";

const UNITS: Record<string, number> = { "": 1, k: 1024, m: 1024 ** 2, g: 1024 ** 3 };
const SIZE = /^(\d+(?:\.\d+)?) ?(?:([kmg])i?)?b?$/i;

const size = z.string().regex(SIZE, "expected a size such as 100KB or 2MB").transform((text) => {
  const [, amount, unit = ""] = SIZE.exec(text)!;
  return Math.round(Number(amount) * UNITS[unit.toLowerCase()]);
}).refine((bytes) => bytes > 0, "expected a size above zero");

const globs = z.array(z.string().min(1, "expected a glob")).default([]);

/** A folder that the user names. An empty one is usually an unset shell variable, so it does not mean "here". */
export const folder = z.string().min(1, "expected a folder");

export const repo = folder.default(".").meta({ positional: true, value: "REPO", description: "The codebase's folder" });

export const kb = folder.optional().meta({ value: "DIR", description: "A knowledge base kept elsewhere" });

/** How a codebase is read. */
export const analysisFlags = z.object({
  include: globs.meta({ value: "GLOB", description: "Read only the files that match" }),
  exclude: globs.meta({ value: "GLOB", description: "Leave out the files that match" }),
  largeFile: size.prefault("1MB").meta({ value: "SIZE", description: "Parse only the start and end of larger files" }),
  jobs: z.int("expected a whole number from 1").min(1).optional()
    .meta({ short: "j", value: "N", description: "Most parsers to run at once (default: one for each core)" }),
});

/** How every command reports. */
export const outputFlags = z.object({
  json: z.boolean().default(false).meta({ description: "Print the result as one JSON document" }),
  quiet: z.boolean().default(false).meta({ short: "q", description: "Print no progress or warnings" }),
});

/** What `analyse` takes, from `analysisFlags`. */
export function analysisOptions({ include, exclude, largeFile }: z.output<typeof analysisFlags>): AnalysisOptions {
  return { selection: { include, exclude }, largeFile };
}
