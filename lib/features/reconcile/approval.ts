/** Asks which changes to make. No answer is always "change nothing". */

import type { Dialog } from "../../base/ports.ts";
import { clip } from "../../base/text.ts";
import { keepHarmlessWords } from "../../guard/harmless.ts";
import { plainText } from "../../guard/markup.ts";
import { discrepancyOf, isAutomatic } from "./discrepancies.ts";
import { changeLine } from "./render.ts";
import { type Answer, ANSWERS, type Finding, ISSUES } from "./types.ts";

type Ask = Dialog["ask"];

const SPELLED_OUT: Record<string, string> = { yes: "y", no: "n", a: "all", p: "pick" };

/** The findings whose edits are approved. With `given`, only `pick` asks anything. */
export function approve(findings: readonly Finding[], ask: Ask, given?: Answer): Finding[] {
  const editable = findings.filter(({ edit }) => edit);
  const isStale = ({ issue }: Finding) => ISSUES[issue].change === "STALE";
  const answer = given ?? choose(ask, "Apply these seed updates? [y/all/n/pick]", ANSWERS) ?? "n";
  if (answer === "n") return [];
  const question = (finding: Finding, tail: string) =>
    choose(ask, `${finding.file.name}: ${changeLine(discrepancyOf(finding))}${removal(finding)} (${tail}? [y/n])`, [
      "y",
      "n",
    ]);
  const updates = editable.filter((finding) => !isStale(finding))
    .filter((finding) => answer === "pick" ? question(finding, "apply") === "y" : isAutomatic(finding));
  const asksAboutStale = given === undefined || given === "pick";
  return [
    ...updates,
    ...editable.filter((finding) => asksAboutStale && isStale(finding) && question(finding, "keep") === "n"),
  ];
}

/** An entry may hold more than the name that is stale, so the user sees all that would go. */
function removal({ file, edit }: Finding): string {
  return edit?.text === ""
    ? `; "n" removes "${clip(keepHarmlessWords(plainText(file.document.text.slice(edit.start, edit.end))), 200)}"`
    : "";
}

/** Asks again until the answer is one of `choices`, or empty. */
function choose<Choice extends string>(ask: Ask, question: string, choices: readonly Choice[]): Choice | undefined {
  for (let typed; (typed = ask(question)?.trim().toLowerCase());) {
    const meant = SPELLED_OUT[typed] ?? typed;
    const choice = choices.find((choice) => choice === meant);
    if (choice) return choice;
  }
}
