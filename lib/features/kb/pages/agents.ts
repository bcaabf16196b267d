/** `AGENTS.md`: the few lines that an agent reads before anything else. */

import type { Module } from "../../../analyses/modules/types.ts";
import { mainCommands } from "../../../analyses/stack/commands.ts";
import { sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { firstSentence } from "../../../base/text.ts";
import { code, link, type Markdown, md } from "../../../guard/markup.ts";
import { list, type Page, prose, section } from "../page.ts";
import type { Outline } from "./outline.ts";
import { projectSummary } from "./project.ts";
import { modulePageId } from "./source.ts";
import { highlightsOf } from "./wording.ts";

/** With the fixed lines, these keep the file within 40. */
const MOST_COMMANDS = 10;
const MOST_MODULES = 8;

export type AgentsPage = Pick<Page, "id" | "title" | "lead" | "sections">;

/** How to build and test, where to look, and how to search the pages. */
export function agentsPage(outline: Outline, pages: readonly Page[]): AgentsPage {
  const summary = projectSummary(outline);
  return {
    id: "AGENTS",
    title: outline.codebase.name,
    lead: summary ? [prose(md`${firstSentence(summary.value)}`)] : [],
    sections: [
      section("Build and test", list(commandLines(outline))),
      section("Where to look", list([...moduleLines(outline), md`Every page: ${link("index")}`])),
      section("Search, from this folder", list(searchLines(outline, pages))),
    ],
  };
}

function commandLines({ codebase }: Outline): Markdown[] {
  const lines = mainCommands(codebase).slice(0, MOST_COMMANDS).map(({ purpose, command, folder }) =>
    md`${purpose}: ${code(command)}${folder === "." ? "" : md` in ${code(folder)}`}`
  );
  return lines.length === 0
    ? []
    : [...lines, md`Paths are from the repository's root. More: ${link("build-and-test")}`];
}

function searchLines({ codebase }: Outline, pages: readonly Page[]): Markdown[] {
  const hasApi = pages.some(({ type }) => type === "api");
  return [
    ...codebase.symbols.length > 0 ? [md`Where a name is defined: \`grep -w NAME symbol-map*.md\``] : [],
    ...hasApi ? [md`Its signature and documentation: \`grep -rw NAME api\``] : [],
    md`The pages that cite a file: \`grep -rlF --include='*.md' 'PATH#L' .\``,
  ];
}

/** The modules with the most code that people wrote. */
function moduleLines({ codebase, parts }: Outline): Markdown[] {
  const shipped = parts.filter(({ module }) => module.kind === "product" || module.kind === "other");
  const written = ({ files }: Module) => sumBy(files, ({ role, lines }) => role === "generated" ? 0 : lines);
  return sortedBy(shipped, ({ module }) => -written(module)).slice(0, MOST_MODULES).map((part) =>
    md`${link(modulePageId(part.module), part.module.root || "(root)")}: ${highlightsOf(codebase, part)}`
  );
}
