/** The main job: analyse a codebase, and bring its knowledge base up to date. */

import type { AnalysisOptions, AnalysisPorts } from "../analyse.ts";
import type { Cite, Problem } from "../base/cite.ts";
import { once } from "../base/collections.ts";
import { keepGraph } from "../cache/graph.ts";
import { analyseFor, type Outcome } from "../cache/repeatable.ts";
import { Snapshots } from "../cache/snapshots.ts";
import { SealedStore } from "../cache/store.ts";
import type { Codebase } from "../codebase/types.ts";
import type { ConfigEffects } from "../config/types.ts";
import { FactCache } from "../facts/cache.ts";
import { headCommit } from "../git/head.ts";
import type { Clock, OutputFolder, Repository } from "../ports.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { claimFolder } from "./claim.ts";
import { composeKnowledgeBase, type Composition } from "./compose.ts";
import { isNote } from "./contents.ts";
import { type Draft, draftKnowledgeBase, refuseIfEmpty } from "./draft.ts";
import type { WrittenFile } from "./manifest.ts";
import { readManifest, type StoredManifest } from "./manifest_reader.ts";
import { anchorsAreStored, writeAnchors } from "./notes/anchors.ts";
import type { Tier } from "./pages/source.ts";
import { contentsOf, rememberRun, stampsOf } from "./rerun.ts";
import { stageReports } from "./stages/manifests.ts";
import type { StageReports } from "./stages/reports.ts";
import type { Stage, StageFailure } from "./stages/stage.ts";
import { applyUpdate, type Changes, planUpdate } from "./update.ts";
import { noteFaults } from "./verify/folder.ts";
import { Proofs } from "./verify/proofs.ts";
import type { CiteCounts, Fault } from "./verify/types.ts";

/** The cache's copy of the pages' hashes, which tells plumb's pages from edited ones when the manifest is lost. */
const WRITTEN = "written";

export interface DissectOptions extends AnalysisOptions {
  /** Overrides the tier that the number of source files gives. */
  tier?: Tier;
}

export interface DissectPorts extends Omit<AnalysisPorts, "cache"> {
  output: OutputFolder;
  /** Changes whenever plumb's code or policies do, which discards the cache. */
  buildId: string;
  clock: Clock;
  /** For a caller that has looked at the files already. */
  snapshots?: Snapshots;
  /** What `snapshots` gave a moment ago. */
  snapshot?: Snapshot;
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
  /** What `plumb.json` did, where there is one. */
  config?: ConfigEffects;
  excludedFolders: Problem[];
  skipped: Problem[];
  /** Files that are counted, but minified or no text. */
  unread: Problem[];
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
  const { output, buildId, clock } = ports;
  using claim = claimFolder(output);
  const store = new SealedStore(output, buildId);
  const snapshots = ports.snapshots ?? new Snapshots(store, options.selection, clock);
  const { result, isRepeatable } = await prepare(repository, snapshots, options, ports).catch((error) => {
    claim.abandon();
    throw error;
  });
  const { stored, noteStamps, contents, draft, proofs, composed } = result;
  const { snapshot, review, anchors } = draft;
  const origin = { commit: (repository.git && headCommit(repository.git)) ?? null, date: clock.now().toISOString() };
  const update = planUpdate(output, composed, origin, stored, store.read<WrittenFile[]>(WRITTEN));
  // A new cite is judged by the old manifest, so the anchors go first, and the next run may judge it otherwise.
  const notesAreSettled = anchorsAreStored(output, anchors) &&
    (update.manifest === undefined || !review.cites.some(({ isNew }) => isNew));
  writeAnchors(output, anchors);
  applyUpdate(output, update);
  store.offer(WRITTEN, composed.manifest.written);
  const summary = {
    ...composed.findings,
    pages: update.changes,
    noteFaults: noteFaults(repository, output, snapshot, review, proofs),
    stages: stageReports(draft, composed),
  };

  snapshots.save();
  if (!isRepeatable()) return summary;
  proofs.save();
  if (notesAreSettled && summary.failures.length === 0 && stampsOf(output, isNote) === noteStamps) {
    rememberRun(store, { repository, snapshot, options, contents }, update, summary);
  }
  return summary;
}

/** A knowledge base in memory, and the state of the folder that it was made for. */
interface Prepared {
  stored: StoredManifest | undefined;
  noteStamps: string;
  contents: Map<string, string>;
  draft: Draft;
  proofs: Proofs;
  composed: Composition;
}

async function prepare(
  repository: Repository,
  snapshots: Snapshots,
  options: DissectOptions,
  { output, buildId, reader, progress, stages, snapshot }: DissectPorts,
): Promise<Outcome<Prepared>> {
  const store = new SealedStore(output, buildId);
  const stored = once(() => readManifest(output));
  const extract = (codebase: Codebase, isRepeatable: () => boolean) => {
    refuseIfEmpty(codebase);
    // Before the pages exist, so that the two do not need their memory at once.
    if (isRepeatable()) keepGraph(store, codebase, options);
    progress?.step("Writing pages");
    const found = { noteStamps: stampsOf(output, isNote), contents: contentsOf(output) };
    return { ...found, draft: draftKnowledgeBase(codebase, output, options.tier, stages) };
  };
  const finish = (found: ReturnType<typeof extract>): Prepared => {
    const proofs = new Proofs(store, found.draft.snapshot);
    return { ...found, stored: stored(), proofs, composed: composeKnowledgeBase(found.draft, options, output, proofs) };
  };
  // A folder outside the codebase may be given to another project next time.
  const named = repository.outputPath ? underRecordedName(repository, stored()) : repository;
  progress?.step("Reading files");
  const source = { snapshot: snapshot ?? await snapshots.current(repository), repository: named };
  return analyseFor({ extract, finish }, source, options, { reader, cache: new FactCache(output, buildId), progress });
}

/** A project that only its folder names keeps that name in a clone that is called otherwise. */
export function underRecordedName(repository: Repository, stored: StoredManifest | undefined): Repository {
  return { ...repository, folderName: stored?.baseline?.project?.name || repository.folderName };
}
