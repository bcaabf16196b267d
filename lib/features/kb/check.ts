/** Finds out whether a rerun would change a knowledge base. It writes nothing. */

import { InputError } from "../../base/errors.ts";
import { sortedBy } from "../../base/order.ts";
import type { Folder, Repository } from "../../base/ports.ts";
import type { ConfigEffects } from "../../files/config/types.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { composeKnowledgeBase } from "./compose.ts";
import { type DissectOptions, underRecordedName } from "./dissect.ts";
import { draftKnowledgeBase, refuseIfEmpty } from "./draft.ts";
import { readManifest } from "./manifest_reader.ts";
import { anchorsAreStored } from "./notes/anchors.ts";
import { ANCHORS_PATH, isKnowledgeBase, MANIFEST_PATH } from "./ownership.ts";
import { type GivenOptions, optionsToCheckWith, unfitToRecord } from "./recorded_options.ts";
import type { StageFailure } from "./stages/stage.ts";
import { type PageChanges, planUpdate } from "./update.ts";
import { noteFaults } from "./verify/folder.ts";
import type { Fault } from "./verify/types.ts";

export interface StaleFile {
  page: string;
  reason: string;
}

/** The knowledge base matches the code when all three lists are empty. */
export interface CheckSummary {
  /** As given, or else as recorded. */
  options: DissectOptions;
  /** What `plumb.json` did, where there is one. */
  config?: ConfigEffects;
  stale: StaleFile[];
  /** Those of the notes, which no rerun mends. */
  faults: Fault[];
  failures: StageFailure[];
}

/** Compares `folder` with what `dissect` would make of it. A folder that plumb did not make is an `InputError`. */
export async function checkKnowledgeBase(
  repository: Repository,
  folder: Folder & { label: string },
  given: GivenOptions,
  workspace: Workspace,
): Promise<CheckSummary> {
  const stored = readManifest(folder);
  if (!isKnowledgeBase(folder)) {
    throw new InputError(`No knowledge base in ${JSON.stringify(folder.label)}: run "plumb dissect" first`);
  }
  const used = optionsToCheckWith(given, stored);
  const codebase = refuseIfEmpty(await workspace.codebase(underRecordedName(repository, stored), used));
  // A higher limit than was allowed makes no difference as long as no file is over the lower one.
  const options = { ...used, largeFile: given.largeFile ?? stored?.baseline?.options?.large_file ?? used.largeFile };
  if (options.largeFile > used.largeFile && codebase.facts.values().some(({ truncated }) => truncated)) {
    throw unfitToRecord("large-file", options.largeFile);
  }

  const draft = draftKnowledgeBase(codebase, folder, { tier: options.tier, skipsFindings: true });
  const composed = composeKnowledgeBase(draft, options, folder, workspace.cache);
  const stale = staleFiles(planUpdate(folder, composed, { commit: null, date: "" }, stored), folder);
  if (!anchorsAreStored(folder, draft.anchors)) {
    stale.push({ page: ANCHORS_PATH, reason: "does not match the cites of the notes" });
  }
  const faults = noteFaults(repository, folder, draft.snapshot, draft.review);
  const { config, failures } = composed.findings;
  return { options, ...config && { config }, stale, faults, failures };
}

function staleFiles({ changes, manifest }: PageChanges, folder: Folder): StaleFile[] {
  const edited = new Set(changes.edited.map(({ page }) => page));
  const reasonFor = (page: string) =>
    !folder.stat(page) ? "is missing" : edited.has(page) ? "was edited by hand" : "no longer matches the code";
  const manifestReason = folder.stat(MANIFEST_PATH) ? "records other sources or options" : "is missing";
  const pages = [
    ...changes.written.map((page) => ({ page, reason: reasonFor(page) })),
    ...changes.removed.map((page) => ({ page, reason: "is obsolete" })),
  ];
  return [
    ...sortedBy(pages, ({ page }) => page),
    ...manifest === undefined ? [] : [{ page: MANIFEST_PATH, reason: manifestReason }],
  ];
}
