/**
 * What `dissect` and `verify` print with `--json`, and return from `lib/mod.ts`. Each key is named here, since it is a
 * lasting promise and those of the summaries are not.
 */

import { formatRange, type Problem } from "../../base/cite.ts";
import type { ConfigEffects } from "../../files/config/types.ts";
import type { RunSummary } from "./rerun.ts";
import type { StageFailure } from "./stages/stage.ts";
import type { CiteCounts, Fault, Verification } from "./verify/types.ts";

/** It went well when `faults` and `failures` are empty. */
export interface DissectResult {
  output: string;
  project: string;
  tier: 1 | 2 | 3;
  counts: Record<string, number>;
  pages: {
    written: string[];
    unchanged: string[];
    removed: string[];
    edited: { page: string; kept_as: string; unproven?: true }[];
  };
  cites: CiteCounts;
  faults: Fault[];
  note_faults: Fault[];
  failures: StageFailure[];
  config?: ConfigEffects;
  excluded_folders: Problem[];
  skipped: Problem[];
  unread: Problem[];
  partly_read: Problem[];
  redactions: number;
  injections: { rule: string; cite: string }[];
}

/** The knowledge base holds when `faults` is empty. */
export interface VerifyResult {
  knowledge_base: string;
  pages: number;
  cites: CiteCounts;
  unanchored: number;
  staleness_checked: boolean;
  faults: Fault[];
}

export function dissectResult(output: string, summary: RunSummary): DissectResult {
  const { project, tier, counts, pages, cites, faults, failures, skipped, redactions, injections } = summary;
  const { written, unchanged, removed, edited } = pages;
  return {
    output,
    project,
    tier,
    counts,
    pages: {
      written,
      unchanged,
      removed,
      edited: edited.map(({ page, keptAs, isUnproven }) => ({
        page,
        kept_as: keptAs,
        ...isUnproven && { unproven: true },
      })),
    },
    cites,
    faults,
    note_faults: summary.noteFaults,
    failures,
    config: summary.config,
    excluded_folders: summary.excludedFolders,
    skipped,
    unread: summary.unread,
    partly_read: summary.partlyRead,
    redactions,
    injections: injections.map(({ rule, cite }) => ({ rule, cite: formatRange(cite) })),
  };
}

export function verifyResult(knowledgeBase: string, verification: Verification): VerifyResult {
  const { pages, cites, unanchored, stalenessChecked, faults } = verification;
  return { knowledge_base: knowledgeBase, pages, cites, unanchored, staleness_checked: stalenessChecked, faults };
}
