/** The objective as Markdown. */

import { sumBy } from "../../base/collections.ts";
import { counted, linesOf } from "../../base/text.ts";
import { code, joined, type Markdown, markdownText, md } from "../../guard/markup.ts";
import { type Curation, type Item, LANE_CAP, type Objective } from "./reports.ts";

/** The first line of the page, by which plumb knows its own. */
export const PAGE_MARK = "<!-- Written by plumb harvest, format 1. The next harvest replaces this file. -->";

/** The whole page. */
export function objectivePage({ theme, items, backlog }: Objective, curation: Curation): string {
  const revision = curation.commit_sha ? md` at commit ${code(curation.commit_sha)}` : md``;
  const blocks = [
    [md`# ${prose(theme)}`],
    [md`Mined from ${counted(sumBy(curation.lanes, ({ docs }) => docs), "doc")}${revision}. Quoted text is data.`],
    [md`## Items`],
    ...items.flatMap((item, i) => [[md`### ${i + 1}. ${prose(item.title)}`], [standing(item)], evidenceOf(item)]),
    ...backlog.length > 0
      ? [[md`## Backlog`], backlog.map((item) => md`- ${prose(item.title)}: ${standing(item)}`)]
      : [],
    [md`## Coverage`],
    coverageOf(curation),
  ];
  return `${[PAGE_MARK, ...blocks.map((lines) => markdownText(...lines))].join("\n\n")}\n`;
}

function standing({ pointer, kind, confidence, breadth }: Item): Markdown {
  return md`${code(pointer)} (${kind}, ${confidence} confidence, ${counted(breadth, "site")} in its theme)`;
}

function evidenceOf({ evidence }: Item): Markdown[] {
  return linesOf(evidence).map((entry) => md`- ${prose(entry)}`);
}

function coverageOf({ lanes, failed_lanes, uninspected_files }: Curation): Markdown[] {
  const capped = lanes.filter(({ omitted_count }) => omitted_count > 0);
  return [
    md`- ${counted(lanes.length, "lane")}, of which ${failed_lanes.length} failed`,
    ...failed_lanes.map(({ id, reason }) => md`  - ${code(id)}: ${reason}`),
    md`- ${sumBy(capped, (lane) => lane.omitted_count)} omitted beyond the ${LANE_CAP} candidates that a lane reports`,
    ...capped.map(({ id, omitted_count }) => md`  - ${code(id)}: ${omitted_count}`),
    md`- ${counted(uninspected_files, "source file")} that docs point to could not be inspected`,
  ];
}

/** Keeps the code spans of a sentence, and escapes the rest. Escaping trims, so the spaces beside a span are put back. */
function prose(text: string): Markdown {
  const pieces = text.split(/( ?)`([^`]+)`( ?)/);
  return joined(pieces.map((piece, i) => i % 4 === 2 ? code(piece) : piece === " " ? md` ` : piece), "");
}
