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
import { readManifest, type StoredManifest } from "./manifest_reader.ts";
import { writeAnchors } from "./notes/anchors.ts";
import { noteEntries } from "./notes/read.ts";
import { Review } from "./notes/review.ts";
import { buildPages } from "./pages/mod.ts";
import type { Tier } from "./pages/source.ts";
import { stageReports } from "./stages/manifests.ts";
import type { StageReports } from "./stages/reports.ts";
import type { Stage, StageFailure } from "./stages/stage.ts";
import { applyUpdate, type Changes, planUpdate } from "./update.ts";
import { noteFaults } from "./verify/folder.ts";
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
  /** In place of the usual ones. */
  stages?: readonly Stage[];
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
  /** They are their authors' to mend, and do not fail the run. */
  noteFaults: Fault[];
  stages: StageReports;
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
  // A folder outside the codebase may be given to another project next time.
  const named = repository.outputPath ? underRecordedName(repository, readManifest(output)) : repository;
  const codebase = await analyse(named, options, { reader, cache, progress }).then(refuseIfEmpty).catch(
    (error) => {
      claim.abandon();
      throw error;
    },
  );
  progress?.step("Writing pages");
  const review = new Review(codebase, output);
  const draft = buildPages(codebase, { ...options, notes: noteEntries(review.notes) }, ports.stages);
  const composed = composeKnowledgeBase(codebase, draft, options, output);
  const origin = { commit: (repository.git && headCommit(repository.git)) ?? null, date: clock.now().toISOString() };
  const update = planUpdate(output, composed, origin);
  // First, because a new cite is judged by the old manifest.
  writeAnchors(output, review.anchors());
  applyUpdate(output, update);
  return {
    ...composed.findings,
    pages: update.changes,
    noteFaults: noteFaults(repository, output, codebase.snapshot, review),
    stages: stageReports(draft, composed),
  };
}

/** A project that only its folder names keeps that name in a clone that is called otherwise. */
export function underRecordedName(repository: Repository, stored: StoredManifest | undefined): Repository {
  return { ...repository, folderName: stored?.baseline?.project?.name || repository.folderName };
}

/** A codebase without files is an `InputError`. */
export function refuseIfEmpty(codebase: Codebase): Codebase {
  if (codebase.snapshot.files.size > 0) return codebase;
  throw new InputError("The codebase has no files to analyse: check its path, --include and --exclude");
}
