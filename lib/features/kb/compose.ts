/** Turns a draft into the verified files of a knowledge base, and their manifest. It writes nothing. */

import { formatRange, type Problem } from "../../base/cite.ts";
import { sumBy } from "../../base/collections.ts";
import { sha256 } from "../../base/hash.ts";
import { sortedBy } from "../../base/order.ts";
import type { Folder } from "../../base/ports.ts";
import { unreadFiles } from "../../files/unread.ts";
import { plainText } from "../../guard/markup.ts";
import { mapStrings, redact } from "../../guard/shield.ts";
import { AGENTS_PATH, listFiles, pagePath } from "./contents.ts";
import { Coverage } from "./coverage.ts";
import type { DissectOptions, DissectSummary } from "./dissect.ts";
import type { Draft } from "./draft.ts";
import type { Manifest } from "./manifest.ts";
import { MANIFEST_PATH } from "./ownership.ts";
import { renderBody, type RenderContext, type RenderedPage, renderPage } from "./render.ts";
import { checkPages, collectFaults, totalCites } from "./verify/pages.ts";
import type { Proofs } from "./verify/proofs.ts";

/** A knowledge base in memory. It depends on the codebase and the options alone. */
export interface Composition {
  /** The text of each page and of `AGENTS.md`, by path. */
  files: ReadonlyMap<string, string>;
  manifest: Omit<Manifest, "generated_from">;
  findings: Omit<DissectSummary, "pages" | "noteFaults" | "stages">;
}

/** Renders and verifies the draft. `folder` is only listed, so that a page may link to a note in it. */
export function composeKnowledgeBase(
  draft: Draft,
  options: DissectOptions,
  folder: Folder,
  proofs?: Proofs,
): Composition {
  const { snapshot } = draft;
  const failures = draft.runs.flatMap((run) => run.failures);
  const { pages, files, backstopRedacted } = render(draft, failures.length > 0);
  const checked = checkPages(files, {
    snapshot,
    files: new Set([...listFiles(folder).keys(), ...files.keys(), MANIFEST_PATH]),
    generated: new Set(files.keys()),
    proofs,
  });
  const findings: Composition["findings"] = {
    project: plainText(draft.name),
    tier: draft.tier,
    counts: draft.project.counts,
    cites: totalCites(checked),
    faults: collectFaults(checked.flatMap(({ faults }) => faults)),
    failures: failures.map((failure) => ({ ...failure, reason: plainText(failure.reason) })),
    ...snapshot.config && { config: mapStrings(snapshot.config.effects, plainText) },
    excludedFolders: guarded(snapshot.excludedFolders),
    skipped: guarded(snapshot.skippedFiles),
    unread: guarded(unreadFiles(snapshot)),
    partlyRead: guarded(draft.problems),
    redactions: sumBy(draft.facts.values(), ({ secrets }) => secrets.length),
    injections: sortedBy(draft.facts, ([path]) => path).flatMap(([path, { injections }]) =>
      injections.map(({ rule, start, end }) => ({ rule, cite: { path, start, end } }))
    ),
  };
  const broken = findings.faults.filter(({ page, kind }) => kind === "cite" && page !== AGENTS_PATH);
  const coverage = new Coverage(snapshot);
  const manifest: Composition["manifest"] = {
    project: {
      name: findings.project,
      primary_languages: draft.project.primaryLanguages,
      counts: findings.counts,
      sampling_tier: findings.tier,
    },
    options: {
      include: options.selection.include,
      exclude: options.selection.exclude,
      large_file: options.largeFile,
      tier: options.tier ?? null,
      ...snapshot.config && { config: snapshot.config.digest },
    },
    status: {
      complete: failures.length === 0,
      ...failures.length > 0 && { missing: failures.map(({ missing }) => missing) },
      secrets_redacted: findings.redactions > 0 || backstopRedacted,
      skipped_files: findings.skipped,
    },
    citations: {
      ...findings.cites,
      broken: broken.map(({ page, line, message }) => ({ page, line, reason: message })),
    },
    excluded_folders: findings.excludedFolders,
    partly_read_files: findings.partlyRead,
    omitted: pages.flatMap(({ id, omitted }) => omitted.map((omission) => ({ page: id, ...omission }))),
    injection_findings: findings.injections.map(({ rule, cite }) => ({ rule, cite: formatRange(cite) })),
    entries: pages.map((page) => coverage.entry(page)),
    written: sortedBy(files, ([path]) => path).map(([path, text]) => ({ path, sha256: sha256(text) })),
  };
  return { files, manifest, findings };
}

function render(
  draft: Draft,
  isPartial: boolean,
): { pages: RenderedPage[]; files: Map<string, string>; backstopRedacted: boolean } {
  const context: RenderContext = {
    titles: new Map(draft.pages.map(({ id, title }) => [id, title])),
    isPartial,
    truncatedSize: (path) => draft.facts.get(path)?.truncated && draft.snapshot.files.get(path)?.size,
  };
  const pages = sortedBy(draft.pages, ({ id }) => id).map((page) => renderPage(page, context));
  const texts = pages.map(({ id, text }) => [pagePath(id), text]);
  if (draft.agents) texts.push([AGENTS_PATH, renderBody(draft.agents, context)]);
  // Each string was redacted on its own. This backstop catches a secret that only shows once they are put together.
  const files = new Map(texts.map(([path, text]) => [path, redact(text).toWellFormed()]));
  return { pages, files, backstopRedacted: texts.some(([path, text]) => files.get(path) !== text.toWellFormed()) };
}

/** A reason may quote the file that it is about. */
function guarded(problems: readonly Problem[]): Problem[] {
  return sortedBy(problems, ({ path }) => path, ({ line }) => line ?? 0, ({ reason }) => reason)
    .map(({ path, line, reason }) => ({ path, ...line === undefined ? {} : { line }, reason: plainText(reason) }));
}
