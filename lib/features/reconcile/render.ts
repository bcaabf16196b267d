/** Discrepancies as text for the terminal. */

import { counted } from "../../base/text.ts";
import type { Discrepancy, Reconciliation } from "./schema.ts";

const COLUMNS = ["#", "Seed File", "Section", "Issue", "Detected Value", "Seed Value", "Severity"];
const MOST_LESSONS = 10;
const REMARKS = { auto: "", pick: " (needs pick)", manual: " (edit by hand)" };

/** The table, then each file's proposed changes. */
export function previewLines(discrepancies: readonly Discrepancy[]): string[] {
  if (discrepancies.length === 0) return [];
  const rows = discrepancies.map((
    found,
    i,
  ) => [String(i + 1), found.seed_file, found.section, found.issue, found.detected, found.seed_value, found.severity]);
  const row = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const summaries = [...Map.groupBy(discrepancies, ({ seed_file }) => seed_file)].flatMap(([name, found]) => [
    `${name} — ${counted(found.length, "change")} proposed:`,
    ...found.map((one) => `  ${changeLine(one)}${remarkOn(one)}  [${placesOf(one)}]`),
    "",
  ]);
  return [
    row(COLUMNS),
    `|${COLUMNS.map((title) => "-".repeat(title.length + 2)).join("|")}|`,
    ...rows.map(row),
    "",
    ...summaries,
  ];
}

/** `[UPDATE] Backend > Language: Python 3.11 → Python 3.12`. */
export function changeLine({ change, section, seed_value, detected }: Discrepancy): string {
  const wording = {
    UPDATE: `${seed_value} → ${detected}`,
    ADD: `${detected} (not previously listed)`,
    STALE: `${seed_value} — not detected in repo`,
  };
  return `${`[${change}]`.padEnd(8)} ${section.replace(/^Current Stack > /i, "")}: ${wording[change]}`;
}

function remarkOn({ change, mend }: Discrepancy): string {
  return change === "STALE" && mend === "pick" ? " (keep? [y/n])" : REMARKS[mend];
}

function placesOf({ seed_line, seed_file, cite }: Discrepancy): string {
  const isOwnLine = cite.endsWith(`${seed_file}#L${seed_line}-L${seed_line}`);
  return [...seed_line ? [`line ${seed_line}`] : [], ...isOwnLine ? [] : [cite]].join(", ");
}

function lessonLines(lessons: readonly string[]): string[] {
  if (lessons.length === 0) return [];
  const shown = lessons.slice(0, MOST_LESSONS).map((lesson, i) => `${i + 1}. ${lesson}`);
  const rest = lessons.length > MOST_LESSONS ? [`and ${lessons.length - MOST_LESSONS} more (--json lists all)`] : [];
  return ["Suggested lessons from detection:", ...shown, ...rest, ""];
}

/** All that a run prints at its end. Where changes were offered, the preview has been shown already. */
export function resultLines({ files, skipped, discrepancies, lessons, written }: Reconciliation): string[] {
  const wasOffered = discrepancies.some(({ outcome }) => outcome);
  const count = (test: (found: Discrepancy) => boolean) => discrepancies.filter(test).length;
  const [made, automatic] = [
    count(({ outcome }) => outcome === "applied" || outcome === "removed"),
    count(({ mend }) => mend === "auto"),
  ];
  const total = `${counted(discrepancies.length, "discrepancy", "discrepancies")} in ${
    counted(files.length, "context file")
  }`;
  return [
    ...wasOffered ? [] : previewLines(discrepancies),
    ...lessonLines(lessons),
    ...skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
    ...written.map((path) => `Wrote ${path}`),
    ...files.length > 0
      ? [total + (wasOffered ? `, ${made} mended` : automatic > 0 ? `; "--apply y" mends ${automatic}` : "")]
      : [],
    ...files.length + skipped.length + written.length === 0
      ? ['No context files were found; "plumb reconcile --init" writes a first set']
      : [],
  ];
}
