/** Checks the tone-of-voice file against the strings that users see. */

import { clip } from "../../../base/text.ts";
import type { Dimension, Writing } from "../detect/writing.ts";
import { described, missing, replacement } from "../edits.ts";
import { claimAt, findIn, isClaimed, labelAt, sentenceAround, statementsOf } from "../reading/claims.ts";
import type { ContextFile, Domain, Fact, Finding, SectionRole, Statement } from "../types.ts";

const QUALITY = /\bquality\b[^\d\n]{0,20}(?<value>[0-5]) ?(?:\/|out of|of) ?5/i;
const GOAL = /\b(?:targets?|goals?|aims?|at least|minimum)\b/i;
const PRESENT = /\b(?:current(?:ly)?|today|now)\b/i;
const NO_BLAME = /\b(?:never|don['’]t|do not|no|without|avoid) blam(?:e|ing)\b/i;

/** The tone dimensions. */
export function checkTone(file: ContextFile, { dimensions }: Writing): Finding[] {
  return dimensions.flatMap((dimension) => {
    const entries = statementsOf(file).filter(({ passage }) =>
      dimension.labels.test(labelAt(passage, passage.end) ?? "")
    );
    if (entries.length === 0) return unlisted(file, "tone-characteristics", dimension, "writing");
    return entries.flatMap((statement) => {
      const said = dimension.opposite && findIn(statement.passage, valueOpeningWith(dimension));
      if (!said) return [];
      const values = { seedValue: said.value, detected: described(dimension), evidence: dimension.cite };
      const edit = replacement(file, said, dimension.value);
      return { ...claimAt(statement, said.start), domain: "writing", issue: "Contradiction", ...values, edit };
    });
  });
}

/** "Semi-formal" and "not too casual" claim neither end. */
function valueOpeningWith({ opposite }: Dimension): RegExp {
  return new RegExp(String.raw`^[\s|]*[^:|]{1,50}[:|]\s*(?<value>${opposite})\b(?! (?:but|yet|or)\b)`, "i");
}

/** The rule against blaming users, and the score for error messages. */
export function checkErrorMessages(file: ContextFile, { errorQuality, blaming }: Writing): Finding[] {
  const broken = statementsOf(file).flatMap((statement): Finding[] => {
    const rule = findIn(statement.passage, NO_BLAME);
    if (!rule || blaming.length === 0) return [];
    const values = { seedValue: rule.value, detected: `"${clip(blaming[0].value, 80)}"`, evidence: blaming[0].cite };
    return [{ ...claimAt(statement, rule.start), domain: "ux", issue: "Contradiction", ...values }];
  });
  const scored = errorQuality && checkScore(file, QUALITY, errorQuality, "ux");
  return [
    ...broken.slice(0, 1),
    ...scored ?? (errorQuality ? unlisted(file, "error-message-tone", errorQuality, "ux") : []),
  ];
}

/** Drift in a score from 0 to 5 that the file records. Undefined when it records none: a goal or a scale is none. */
export function checkScore(
  file: ContextFile,
  pattern: RegExp,
  fact: Fact & { score: number },
  domain: Domain,
): Finding[] | undefined {
  const scores = statementsOf(file).flatMap((statement) => {
    const { passage } = statement;
    const said = findIn(passage, pattern);
    const isGoal = said && GOAL.test(`${passage.lead} ${sentenceAround(passage, said).before}`);
    return said && isClaimed(passage, said) && !isGoal ? { statement, said } : [];
  });
  const isScale = new Set(scores.map(({ said }) => said.value)).size > 1;
  const recorded = scores.find(({ statement }) => !isScale || isOwnScore(statement, fact));
  if (!recorded) return undefined;
  const { statement, said } = recorded;
  if (Number(said.value) === fact.score) return [];
  const values = { seedValue: `${said.value}/5`, detected: described(fact), evidence: fact.cite };
  const edit = replacement(file, said, String(fact.score));
  return [{ ...claimAt(statement, said.start), domain, issue: "Version drift", ...values, edit }];
}

/** Tells the codebase's score from the steps of a scale that stand beside it. */
function isOwnScore({ passage }: Statement, { label }: Fact): boolean {
  return PRESENT.test(passage.text) || labelAt(passage, passage.end)?.toLowerCase() === label.toLowerCase();
}

function unlisted(file: ContextFile, role: SectionRole, fact: Fact, domain: Domain): Finding[] {
  const section = file.document.sections.find((section) => section.role === role);
  return section ? [{ ...missing(file, [section], fact), domain }] : [];
}
