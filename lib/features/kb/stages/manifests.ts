/** What each stage hands back: for a program to read, and never stored. */

import { routeRoots } from "../../../analyses/routes/roots.ts";
import { sortedBy, sortedSet } from "../../../base/order.ts";
import { plainText } from "../../../guard/markup.ts";
import type { Composition } from "../compose.ts";
import { AGENTS_PATH, pagePath } from "../contents.ts";
import { Coverage } from "../coverage.ts";
import type { Draft } from "../draft.ts";
import type { BuiltPages } from "../pages/mod.ts";
import { languagesOf } from "../pages/wording.ts";
import type { StageManifest } from "./contract.ts";
import type { ReconBrief, StageReports } from "./reports.ts";

/** The scout's brief, and the manifest of each stage. */
export function stageReports({ runs, snapshot, facts, brief }: Draft, { files, findings }: Composition): StageReports {
  const coverage = new Coverage(snapshot);
  const manifests = runs.map((run, i): StageManifest => {
    const pages = run.pages.flat();
    const written = pages.map(({ id, covers }) => ({ path: pagePath(id), covers: sortedSet(covers) }));
    if (run === runs.at(-1) && files.has(AGENTS_PATH)) written.push({ path: AGENTS_PATH, covers: ["**"] });
    const covered = coverage.files(sortedSet(written.flatMap(({ covers }) => covers)));
    return {
      agent: run.stage.name,
      phases: [i + 1],
      status: run.failures.length > 0 ? "partial" : "complete",
      missing: run.failures.map(({ missing }) => missing),
      files_written: sortedBy(written, ({ path }) => path),
      key_findings: run.findings.map(plainText),
      files_analyzed: covered.filter((path) => facts.has(path)).length,
      skipped_files: findings.skipped.map(({ path, reason }) => ({ path, reason })),
      secrets_redacted: covered.some((path) => facts.get(path)?.secrets.length),
    };
  });
  return { recon_brief: brief, manifests };
}

export function reconBrief({ outline: { codebase, modules, tier }, project }: BuiltPages): ReconBrief {
  const code = [...codebase.snapshot.files.values()].filter(({ isCode }) => isCode);
  return {
    project: plainText(codebase.name),
    counts: project.counts,
    languages: languagesOf(code).map(({ language, lines }) => ({ name: language, lines })),
    sampling_tier: tier,
    modules: modules.all.map(({ id, name, kind, files }) => ({ id, root: name, kind, files: files.length })),
    entry_points: [
      ...routeRoots(codebase.routes).map(({ framework, cite }) => ({ name: framework, kind: "http", path: cite.path })),
      ...codebase.entryPoints.map(({ name, kind, path }) => ({ name: plainText(name), kind, path })),
    ],
  };
}
