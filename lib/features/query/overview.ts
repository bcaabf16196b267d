/** `overview`: what a codebase is, how to build and test it, and where to look. */

import type { Codebase, EntryPoint } from "../../analyses/codebase.ts";
import { findModules } from "../../analyses/modules/mod.ts";
import { mainCommands } from "../../analyses/stack/commands.ts";
import { mainTechnologies } from "../../analyses/stack/technologies.ts";
import { formatRange } from "../../base/cite.ts";
import { memoizeWeakly, sumBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { clip, firstSentence } from "../../base/text.ts";
import { type ModuleOutline, outlineOf } from "../kb/pages/outline.ts";
import { projectFacts, projectSummary } from "../kb/pages/project.ts";
import { highlightsOf } from "../kb/pages/wording.ts";
import { limit, type OverviewAnswer } from "./answers.ts";
import { remoteness } from "./lookup.ts";

const USUAL = { modules: 12, entryPoints: 6 };
const LONGEST_TEXT = 200;
const LONGEST_HIGHLIGHTS = 90;

type Whole = Omit<OverviewAnswer, "modules" | "entry_points"> & { parts: ModuleOutline[] };

const wholeOf = memoizeWeakly((codebase: Codebase): Whole => {
  const outline = outlineOf({ codebase, modules: findModules(codebase), tier: 1 });
  const summary = projectSummary(outline);
  const { snapshot, symbols, routes, env, problems } = codebase;
  return {
    name: codebase.name,
    summary: summary && { text: clip(firstSentence(summary.value), LONGEST_TEXT), cite: formatRange(summary.cite) },
    languages: projectFacts(outline).primaryLanguages,
    stack: mainTechnologies(codebase).map(({ name, version }) => version ? `${name} ${version}` : name),
    counts: {
      files: snapshot.files.size,
      symbols: symbols.length,
      routes: routes.filter(({ role }) => role === "product").length,
      env: env.length,
      unread: new Set([...snapshot.skippedFiles, ...problems].map(({ path }) => path)).size,
      ...snapshot.config && { excluded: snapshot.config.excluded.length },
    },
    commands: mainCommands(codebase).map(({ purpose, command, folder, cite }) => ({
      purpose,
      command,
      folder,
      cite: formatRange(cite),
    })),
    parts: sortedBy(outline.parts, ({ module }) => module.kind === "product" ? 0 : 1, (part) => -writtenLines(part)),
  };
});

/** At most `most` modules, the largest of the product first, and as many entry points, long programs first. */
export function overview(codebase: Codebase, most?: number): OverviewAnswer {
  const { parts, ...whole } = wholeOf(codebase);
  const shipped = codebase.entryPoints.filter(({ path }) => remoteness(codebase, path) === 0);
  const weightOf = ({ kind, path }: EntryPoint) => kind === "command" ? codebase.snapshot.files.get(path)!.lines : 0;
  const entries = sortedBy(shipped, ({ kind }) => kind, (entry) => -weightOf(entry), ({ name }) => name.length);
  return {
    ...whole,
    modules: limit(parts, most ?? USUAL.modules, (part) => ({
      path: part.module.name,
      files: part.module.files.length,
      holds: clip(highlightsOf(codebase, part), LONGEST_HIGHLIGHTS),
    })),
    entry_points: limit(
      entries,
      most ?? USUAL.entryPoints,
      ({ kind, name, cite }) => ({ kind, name, cite: formatRange(cite) }),
    ),
  };
}

function writtenLines({ module }: ModuleOutline): number {
  return sumBy(module.files, ({ role, lines }) => role === "generated" ? 0 : lines);
}
