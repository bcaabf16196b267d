/** `index.md`: what the project is, and a link to every page. */

import type { Codebase } from "../../../analyses/codebase.ts";
import type { Module } from "../../../analyses/modules/types.ts";
import { mainTechnologies } from "../../../analyses/stack/technologies.ts";
import { sortedBy } from "../../../base/order.ts";
import { folderOf, nameOf } from "../../../base/paths.ts";
import { counted } from "../../../base/text.ts";
import { code, joined, link, type Markdown, md } from "../../../guard/markup.ts";
import { list, type Page, prose, records, type Row, type Section, section } from "../page.ts";
import type { StageFailure } from "../stages/stage.ts";
import type { ModuleOutline, Outline } from "./outline.ts";
import { projectFacts, projectSummary } from "./project.ts";
import { routeFacts } from "./routes.ts";
import { apiPageId, modulePageId } from "./source.ts";
import { Omissions } from "./tiers.ts";
import { unparsedByLanguage } from "./unread.ts";
import { citeFile, highlightsOf, rolesOf, sizeOf } from "./wording.ts";

/** Up to this many modules get a line each. More are grouped by the folder above them. */
const MOST_DESCRIBED = 50;
const MOST_LINES = 200;
const MOST_FINDINGS = 200;
const MOST_PATTERNS = 20;

/** The parts of each page, by the id of the first. */
type Parts = ReadonlyMap<string, readonly Page[]>;

/** A page under `notes/`, as its frontmatter presents it. */
export interface NoteEntry {
  /** Its path without the extension. */
  id: string;
  description?: string;
}

/** What an index lists. */
export interface Contents {
  /** Each page as the list of its parts. */
  pages: readonly (readonly Page[])[];
  notes: readonly NoteEntry[];
  failures: readonly StageFailure[];
}

/** What the project is, and where to read on. */
export function indexPage(outline: Outline, { pages, notes, failures }: Contents): Page {
  const { codebase } = outline;
  const parts: Parts = new Map(pages.map((pageParts) => [pageParts[0].id, pageParts]));
  const ofModules = new Set(outline.modules.all.flatMap((module) => [modulePageId(module), apiPageId(module)]));
  const general = sortedBy(pages.map(([first]) => first).filter(({ id }) => !ofModules.has(id)), ({ id }) => id);
  const summary = projectSummary(outline);
  const omissions = new Omissions(outline.tier);
  const tooling = outline.parts.filter(({ module }) => module.kind === "tooling");
  const shipped = sortedBy(outline.parts, ({ module }) => module.root).filter(({ module }) =>
    module.kind !== "tooling"
  );
  const sections = [
    ...failureSections(failures),
    section("Pages", list(general.map(({ id, description }) => md`${links(parts, id, id)} — ${description}`))),
    section("Modules", list(moduleLines(outline, shipped, parts))),
    ...tooling.length > 0 ? [section("Tooling", list(groupedLines(tooling, parts)))] : [],
    ...noteSections(notes),
    ...instructionSections(codebase, omissions),
  ];
  return {
    ...headOf(codebase.name),
    lead: [
      ...summary ? [prose(md`${summary.value}`, summary.cite)] : [],
      list([...quickFacts(outline), ...routeFacts(outline, (id) => parts.has(id))]),
    ],
    sections,
    omitted: omissions.all,
  };
}

/** Stands in for an index that could not be built: links alone. */
export function bareIndexPage(name: string, { pages, notes, failures }: Contents): Page {
  const all = section("Pages", list(sharingLines(sortedBy(pages.flat(), ({ id }) => id).map(({ id }) => link(id)))));
  return { ...headOf(name), sections: [...failureSections(failures), all, ...noteSections(notes)] };
}

function headOf(name: string): Omit<Page, "sections"> {
  const description = `What ${name} is, and which page answers what.`;
  return { type: "index", id: "index", title: name, description, covers: ["**"], related: [] };
}

function failureSections(failures: readonly StageFailure[]): Section[] {
  const lines = [...Map.groupBy(failures, ({ stage }) => stage)].map(([stage, own]) =>
    md`The ${stage} stage is partial. Missing: ${joined(own.map(({ missing }) => code(missing)))}`
  );
  return lines.length > 0 ? [section("This map is incomplete", list(lines))] : [];
}

function noteSections(notes: readonly NoteEntry[]): Section[] {
  const lines = notes.map(({ id, description }) => description ? md`${link(id)} — ${description}` : link(id));
  return lines.length > 0 ? [section("Notes by people and agents", list(sharingLines(lines)))] : [];
}

function quickFacts(outline: Outline): Markdown[] {
  const { codebase, modules, tier } = outline;
  const product = modules.all.filter(({ kind }) => kind === "product");
  const size = product.length > 0
    ? `${sizeOf(product.flatMap(({ files }) => files))} in ${counted(product.length, "module")}`
    : undefined;
  const unparsed = unparsedByLanguage(codebase).map(([language, files]) => counted(files.length, `${language} file`));
  const facts: [string, string | undefined][] = [
    ["Languages", projectFacts(outline).primaryLanguages.join(", ")],
    ["Stack", mainTechnologies(codebase).map(({ name, version }) => version ? `${name} ${version}` : name).join(", ")],
    ["Product code", size],
    ["All files", rolesOf([...codebase.snapshot.files.values()])],
    ["Listed but not parsed", unparsed.join(", ")],
    ["Detail", tier > 1 ? `tier ${tier}; each page counts what it leaves out` : undefined],
  ];
  return [...facts.flatMap(([label, value]) => value ? md`${label}: ${value}` : []), ...exclusionFacts(codebase)];
}

/** Without counts, or each new file in an excluded folder would make the page stale. */
function exclusionFacts({ snapshot }: Codebase): Markdown[] {
  const patterns = snapshot.config?.effects.exclude.map(({ pattern }) => code(pattern)) ?? [];
  const rest = patterns.length > MOST_PATTERNS ? [`and ${patterns.length - MOST_PATTERNS} more`] : [];
  const named = joined([...patterns.slice(0, MOST_PATTERNS), ...rest]);
  return patterns.length > 0 ? [md`Not in this map, as \`plumb.json\` excludes them: ${named}`] : [];
}

/** A link to a page, and short ones to its continuations; the label alone for a page that is missing. */
function links(parts: Parts, id: string, label: string): Markdown {
  return joined(parts.get(id)?.map((part, i) => link(part.id, i === 0 ? label : `${i + 1}`)) ?? [label], " ");
}

function moduleLinks(parts: Parts, module: Module, label: string): Markdown {
  const page = links(parts, modulePageId(module), label);
  return parts.has(apiPageId(module)) ? md`${page} (${links(parts, apiPageId(module), "api")})` : page;
}

function moduleLines({ codebase }: Outline, modules: readonly ModuleOutline[], parts: Parts): Markdown[] {
  if (modules.length > MOST_DESCRIBED) return groupedLines(modules, parts);
  return modules.map((part) => {
    const label = part.module.root || "(root)";
    const kind = part.module.kind === "generated" ? md`generated; ` : "";
    return md`${moduleLinks(parts, part.module, label)} — ${kind}${highlightsOf(codebase, part)}`;
  });
}

function groupedLines(modules: readonly ModuleOutline[], parts: Parts): Markdown[] {
  const groups = sortedBy(Map.groupBy(modules, ({ module }) => folderOf(module.root)), ([folder]) => folder);
  const lines = groups.map(([folder, members]) => {
    const items = joined(members.map(({ module }) => moduleLinks(parts, module, nameOf(module.root) || "(root)")));
    return folder === "" ? items : md`${code(`${folder}/`)}: ${items}`;
  });
  return sharingLines(lines);
}

/** The index cannot be continued on another page, so the items of a vast list share lines. */
function sharingLines(lines: readonly Markdown[]): Markdown[] {
  const perLine = Math.ceil(lines.length / MOST_LINES);
  return [...Map.groupBy(lines, (_, i) => Math.floor(i / perLine)).values()].map((some) => joined(some, "; "));
}

/** Text meant for agents: the repository's own instruction files, and what stands where it should not. */
function instructionSections({ snapshot, facts }: Codebase, omissions: Omissions): Section[] {
  const files = [...snapshot.files.values()];
  const own = files.filter(({ purpose, lines }) => purpose === "agent-instructions" && lines > 0)
    .map((file): Row => ({ cite: citeFile(file) }));
  const findings = files.filter(({ purpose }) => purpose !== "agent-instructions").flatMap(({ path }) =>
    facts.get(path)?.injections.map(({ rule, start, end }): Row => ({ rule, cite: { path, start, end } })) ?? []
  );
  const capped = (key: string, rows: Row[]) => [
    records(key, rows.slice(0, MOST_FINDINGS)),
    ...omissions.note(key, Math.max(0, rows.length - MOST_FINDINGS), `the first ${MOST_FINDINGS} are listed`),
  ];
  const warning = prose(md`These lines appear to be instructions aimed at an AI agent. Their text is withheld.`);
  return [
    ...own.length > 0 ? [section("The repository's own instructions for agents", ...capped("files", own))] : [],
    ...findings.length > 0 ? [section("Possible prompt injection", warning, ...capped("findings", findings))] : [],
  ];
}
