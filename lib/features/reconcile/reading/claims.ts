/** Tells what a file states as fact from what it rules out, plans, remembers or gives as an example. */

import { oneLine } from "../../../base/text.ts";
import { POLICY } from "../policy.ts";
import type { Claim, ContextFile, Range, Statement } from "../types.ts";
import type { Passage } from "./document.ts";
import { type Section, trailOf } from "./sections.ts";

const { unclaimedBefore, unclaimedAfter, unclaimedHeading } = POLICY.wording;
/** A sentence ends at its stop, and where the next line starts with a label. */
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\betc|\bvs)[.!?;](?=\s|$)|\n(?=[^\n:]{1,40}:\s)/g;
const LABEL = /^[\s|]*(?:\[[ x]\] )?([^\s:|][^:|\n]{0,50})(?::\s|\|)/;
/** In "If it fails, run", the condition does not reach the command. */
const NEW_CLAUSE = /(?<!\be\.g\.|\bexample)[,:—] +(?=(?:then |so |but )?(?:run|see|check|read|edit|update)\b)/i;
const IN_THE_PAST = /\b(?:was|were|been|is|are|now) (?:removed|deleted|renamed|replaced|retired|gone)\b/i;
/** As far as a word can bear on a name. */
const REACH = 300;

/** The words before and after a range, within its sentence. Code is left out. */
export function sentenceAround({ prose, start }: Passage, range: Range): { before: string; after: string } {
  const [from, to] = [range.start - start, range.end - start];
  return {
    before: prose.slice(Math.max(0, from - REACH), from).split(SENTENCE_END).at(-1)!,
    after: prose.slice(to, to + REACH).split(SENTENCE_END)[0],
  };
}

/** Whether the passage states that what stands at `range` is there now. */
export function isClaimed(passage: Passage, range: Range): boolean {
  const { before, after } = sentenceAround(passage, range);
  const isTask = /^\s*\[[ x]\]/i.test(passage.prose);
  // A closed aside before the name, and the next item after it, are about something else.
  const ownBefore = withoutAsides(before).split(NEW_CLAUSE).at(-1)!;
  const ownAfter = after.split(/[,+] /)[0];
  return !isTask && isFactual(passage) && !unclaimedBefore.test(ownBefore) && !unclaimedAfter.test(ownAfter) &&
    !IN_THE_PAST.test(after);
}

/** Whether the headings and the introduction of a block leave it a statement of fact. */
export function isFactual({ section, lead }: { section?: Section; lead: string }): boolean {
  return section?.role !== "tech-debt" && !trailOf(section).some((title) => unclaimedHeading.test(title)) &&
    !unclaimedBefore.test(withoutAsides(lead)) && !unclaimedAfter.test(lead);
}

function withoutAsides(text: string): string {
  return text.replace(/\([^()]*\)/g, "");
}

/** The label that opens the line at `offset` (`Framework` in `- **Framework**: React`), or a row's first cell. */
export function labelAt({ text, start }: Passage, offset: number): string | undefined {
  const lineStart = text.lastIndexOf("\n", offset - start) + 1;
  const match = LABEL.exec(text.slice(lineStart, Math.min(offset - start, lineStart + REACH)));
  return match ? oneLine(match[1]) : undefined;
}

/** Where a passage makes a claim. */
export function claimAt({ file, passage }: Statement, offset: number): Claim {
  const label = file.kind === "agent" ? undefined : labelAt(passage, offset);
  return { file, offset, section: sectionName(passage.section, label) };
}

/** `Current Stack > Backend > Language`. */
export function sectionName(section: Section | undefined, label?: string): string {
  return [...trailOf(section), ...label ? [label] : []].join(" > ") || (section?.title ?? "(top)");
}

/** The passages of a file. */
export function statementsOf(file: ContextFile): Statement[] {
  return file.document.passages.map((passage) => ({ file, passage }));
}

/** The first match of `pattern` in a passage, or of its group `value`, with its place in the document. */
export function findIn(passage: Passage, pattern: RegExp): (Range & { value: string }) | undefined {
  const match = new RegExp(pattern, `${pattern.flags}d`).exec(passage.text);
  if (!match) return undefined;
  const [start, end] = match.indices!.groups?.value ?? match.indices![0]!;
  return { start: passage.start + start, end: passage.start + end, value: passage.text.slice(start, end) };
}
