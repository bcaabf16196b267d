/** The report as a page for whoever reviews the candidates. */

import { EXCLUDED_BY_CONFIG } from "../../files/config/types.ts";
import { joined, markdownText, md } from "../../guard/markup.ts";
import { headline } from "./digest.ts";
import type { Case, Observation, Report } from "./report.ts";

type Cell = string | number;

/** `summary.md`. All that comes from a repository, a server or a policy is escaped. */
export function summaryMarkdown(report: Report): string {
  const { cases, candidates, replay } = report;
  const blocks = [
    "# Capability discovery",
    markdownText(
      md`${headline(report)}. Nothing was built or run, and a candidate is a gap in plumb, not in a repository.`,
    ),
    ...section(
      "Candidates",
      ["Key", "Title", "Repositories", "Occurrences"],
      candidates.map(({ key, title, repository_count, occurrences }) => [key, title, repository_count, occurrences]),
    ),
    ...replay
      ? section(
        "Changes since the replayed report",
        ["Case", "Subject", "Before", "After"],
        replay.changes.map((one) => [one.case ?? "", one.subject, one.before ?? "none", one.after ?? "none"]),
      )
      : [],
    ...section("Cases", ["Case", "Repository", "Status", "Files", "Matched", "Reason"], cases.map(caseRow)),
    ...section(
      "Observations",
      ["Case", "Key", "Status", "Basis", "Files", "First evidence"],
      cases.flatMap(({ id, observations }) =>
        observations.filter(({ evidence_count }) => evidence_count > 0).map((one) => [id, ...observationRow(one)])
      ),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function caseRow(
  { id, repository, status, files_observed, files_matched, counters, reason = "", limit }: Case,
): Cell[] {
  const excluded = counters.excluded_by_config;
  const files = excluded ? `${files_observed} (${excluded} more ${EXCLUDED_BY_CONFIG})` : files_observed;
  return [id, repository, status, files, files_matched, limit ? `${reason} (${limit})` : reason];
}

function observationRow({ key, status, basis, evidence_count, evidence: [first] }: Observation): Cell[] {
  return [key, status, basis, evidence_count, first?.note ? `${first.path}: ${first.note}` : first?.path ?? ""];
}

function section(title: string, columns: string[], rows: Cell[][]): string[] {
  const lineOf = (cells: Cell[]) => markdownText(md`| ${joined(cells, " | ")} |`);
  const table = [lineOf(columns), `|${" --- |".repeat(columns.length)}`, ...rows.map(lineOf)];
  return [`## ${title}`, rows.length > 0 ? table.join("\n") : "None."];
}
