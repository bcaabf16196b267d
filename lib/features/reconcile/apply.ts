/** Applies approved edits to a file's bytes, and dates its header. */

import { sortedBy } from "../../base/order.ts";
import { decodeVerbatim, encodeLike } from "../../text/decode.ts";
import { isProtected } from "./edits.ts";
import type { ContextFile, Edit } from "./types.ts";

const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?,?`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?,?`;
/** A date as people write it, or its placeholder. What follows it, such as a name, is no part of it. */
const DATE = [
  String.raw`\d{1,4}[-/.]\d{1,4}(?:[-/.]\d{1,4})?`,
  String.raw`(?:${DAY} )?${MONTH} (?:${DAY} )?\d{4}`,
  String.raw`\{\{?[^{}\r\n]{1,30}\}\}?|\[date\]|<date>|yyyy-mm-dd|tbd|never`,
].join("|");
const LAST_UPDATED = new RegExp(
  String.raw`^([ \t>*_]*last updated[*_]{0,2}:[*_]{0,2}[ \t]*[*_\x60]{0,2})(?:${DATE})`,
  "im",
);

/** The edits that can all be made: of two that overlap, the first. */
export function compatible(edits: readonly Edit[]): Edit[] {
  const kept: Edit[] = [];
  for (const edit of sortedBy(edits, ({ start }) => start, ({ end }) => end)) {
    const fitting = [edit, edit.otherwise].find((way) => way && way.start >= (kept.at(-1)?.end ?? 0));
    if (fitting) kept.push(fitting);
  }
  return kept;
}

/** The file's bytes after `edits`, which must be compatible, with `date` in its header. */
export function edited(file: ContextFile, edits: readonly Edit[], date: string): Uint8Array {
  const text = decodeVerbatim(file.bytes);
  const all = compatible([...edits, ...dateEdit(file, date)]);
  const pieces = all.map((edit, i) => {
    const [previous, next] = [all[i - 1], all[i + 1]];
    const opening = previous?.around && previous.start === edit.start ? "" : edit.around?.[0] ?? "";
    const closing = next?.around && next.start === edit.start ? "" : edit.around?.[1] ?? "";
    const added = opening + renumbered(edit, all) + closing;
    return text.slice(previous?.end ?? 0, edit.start) +
      (endsInCarriageReturn(file, text, edit.start) ? added.replaceAll("\n", "\r") : added);
  });
  return encodeLike(file.bytes, pieces.join("") + text.slice(all.at(-1)?.end ?? 0));
}

/** Whether the line at `offset`, or else the last whole one, was saved with a CR where the document has `\n`. */
function endsInCarriageReturn({ document: { text } }: ContextFile, saved: string, offset: number): boolean {
  const next = text.indexOf("\n", offset);
  return saved[next === -1 ? text.lastIndexOf("\n") : next] === "\r";
}

/** Items that join a numbered list at one place count on from each other. */
function renumbered(edit: Edit, all: readonly Edit[]): string {
  const earlier = all.filter(({ start }) => start === edit.start).indexOf(edit);
  return edit.text.replace(/^(\r?\n[ >]*)(\d+)(?=[.)] )/, (_, indent, number) => indent + (Number(number) + earlier));
}

function dateEdit(file: ContextFile, date: string): Edit[] {
  const { text, sections, codeBlocks } = file.document;
  const match = LAST_UPDATED.exec(text.slice(0, sections.find(({ depth }) => depth > 1)?.start));
  if (!match) return [];
  const range = { start: match.index + match[1].length, end: match.index + match[0].length };
  const isCode = codeBlocks.some(({ start, end }) => start <= range.start && range.start < end);
  return isCode || isProtected(file, range) ? [] : [{ ...range, text: date }];
}
