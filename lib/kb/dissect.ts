/** The main job: analyse a codebase, and bring its knowledge base up to date. */

import { analyse, type AnalysisOptions, type AnalysisPorts } from "../analyse.ts";
import type { Cite, Problem } from "../base/cite.ts";
import { InputError } from "../base/errors.ts";
import type { Codebase } from "../codebase/types.ts";
import { FactCache } from "../facts/cache.ts";
import { headCommit } from "../git/head.ts";
import type { Clock, OutputFolder, Repository } from "../ports.ts";
import { claimFolder } from "./claim.ts";
import { composeKnowledgeBase } from "./compose.ts";
import { buildPages } from "./pages/mod.ts";
import type { Tier } from "./pages/source.ts";
import type { StageFailure } from "./stages/stage.ts";
import { applyUpdate, type Changes, planUpdate } from "./update.ts";
import type { CiteCounts, Fault } from "./verify/types.ts";

export interface DissectOptions extends AnalysisOptions {
  /** Overrides the tier that the number of source files gives. */
  tier?: Tier;
}

export interface DissectPorts extends Omit<AnalysisPorts, "cache"> {
  output: OutputFolder;
  /** Changes whenever plumb's code or policies do, which discards the cache. */
  buildId: string;
  clock: Clock;
}

/** What a run did, as plain data. It went well when `faults` and `failures` are empty. */
export interface DissectSummary {
  project: string;
  tier: Tier;
  counts: Record<string, number>;
  pages: Changes;
  cites: CiteCounts;
  faults: Fault[];
  failures: StageFailure[];
  skipped: Problem[];
  partlyRead: Problem[];
  /** How many secrets the codebase holds. None of them reaches a page. */
  redactions: number;
  injections: { rule: string; cite: Cite }[];
}

/** Writes the knowledge base of `repository`. An output folder that plumb may not use is an `InputError`. */
export async function dissect(
  repository: Repository,
  options: DissectOptions,
  ports: DissectPorts,
): Promise<DissectSummary> {
  const { output, buildId, clock, reader, progress } = ports;
  using claim = claimFolder(output);
  const cache = new FactCache(output, buildId);
  const codebase = await analyse(repository, options, { reader, cache, progress }).then(refuseIfEmpty).catch(
    (error) => {
      claim.abandon();
      throw error;
    },
  );
  progress?.step("Writing pages");
  const composed = composeKnowledgeBase(codebase, buildPages(codebase, options), options, output);
  const origin = { commit: (repository.git && headCommit(repository.git)) ?? null, date: clock.now().toISOString() };
  const update = planUpdate(output, composed, origin);
  applyUpdate(output, update);
  return { ...composed.findings, pages: update.changes };
}

function refuseIfEmpty(codebase: Codebase): Codebase {
  if (codebase.snapshot.files.size > 0) return codebase;
  throw new InputError("The codebase has no files to analyse: check its path, --include and --exclude");
}
