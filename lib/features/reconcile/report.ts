/** The reconciliation report that is stored. */

import config from "../../../deno.json" with { type: "json" };
import { code, markdownText } from "../../guard/markup.ts";
import { escaped } from "./edits.ts";
import { changeLine } from "./render.ts";
import type { Discrepancy, Reconciliation } from "./schema.ts";
import type { Domain } from "./types.ts";

/** The first line of a report, less its format's version. Only a file that starts so is replaced. */
export const REPORT_MARK = "<!-- plumb reconcile report";

export interface Metadata {
  now: Date;
  commit?: string;
  domains: readonly Domain[];
}

/** The report's five sections. */
export function reportText(
  { files, skipped, discrepancies, lessons }: Reconciliation,
  { now, commit, domains }: Metadata,
): string {
  const stale = discrepancies.filter(({ change }) => change === "STALE");
  const applied = discrepancies.filter(({ outcome }) => outcome === "applied");
  const left = discrepancies.filter(({ change, outcome }) => change !== "STALE" && outcome !== "applied");
  const sections = {
    "Summary": [
      `- Applied: ${applied.length}`,
      `- Skipped: ${left.length}`,
      `- Flagged: ${stale.length}`,
      ...left.length > 0
        ? ["", "Still to be mended:", "", ...left.map((found) => `- ${inCode(found.seed_file)}: ${entry(found)}`)]
        : [],
    ],
    "Changes applied": byFile(applied, entry),
    "Stale entries": byFile(stale, (found) => `${entry(found)}: ${found.outcome ?? "kept"}`),
    "/learn-add suggestions": lessons.map((lesson, i) => `${i + 1}. ${inCode(lesson)}`),
    "Metadata": [
      `- Timestamp: ${now.toISOString()}`,
      `- target.commit: ${commit ?? "unknown"}`,
      `- Detectors: ${domains.join(", ")} (plumb ${config.version})`,
      `- Context files: ${files.map(inCode).join(", ")}`,
      ...skipped.map(({ path, reason }) => `- Not read: ${inCode(path)} (${reason})`),
    ],
  };
  const body = Object.entries(sections).map(([title, lines]) =>
    `## ${title}\n\n${lines.join("\n").trim() || "None."}\n`
  );
  return [`${REPORT_MARK}, version 1 -->\n`, "# Seed reconciliation\n", ...body].join("\n");
}

function byFile(discrepancies: Discrepancy[], line: (found: Discrepancy) => string): string[] {
  return [...Map.groupBy(discrepancies, ({ seed_file }) => seed_file)]
    .flatMap(([name, found]) => [`### ${escaped(name)}`, "", ...found.map((one) => `- ${line(one)}`), ""]);
}

function entry(found: Discrepancy): string {
  const [section, seed_value, detected] = [found.section, found.seed_value, found.detected].map(escaped);
  const line = changeLine({ ...found, section: section.replaceAll(" \\> ", " > "), seed_value, detected });
  return `${line.replace(/ +/, " ")} (${found.severity}, ${inCode(found.cite)})`;
}

function inCode(text: string): string {
  return markdownText(code(text));
}
