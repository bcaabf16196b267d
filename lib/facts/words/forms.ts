/** Where words start and end, and what their neighbours say of them. This runs on every character of a codebase. */

import type { WordForm } from "./format.ts";

const NO_WORD = 1, LETTER = 2, IDEOGRAPH = 3;
const FIRST_IDEOGRAPH = 0x2e80;
const [UNDERSCORE, CAPITAL_A, CAPITAL_Z] = Array.from("_AZ", (char) => char.charCodeAt(0));
const IN_WORD = /[\p{L}\p{M}\p{N}_]/u;
/** By UTF-16 unit, filled on demand. */
const CLASSES = new Uint8Array(2 ** 16);

function classOf(unit: number): number {
  return CLASSES[unit] ||= !IN_WORD.test(String.fromCharCode(unit))
    ? NO_WORD
    : unit < FIRST_IDEOGRAPH
    ? LETTER
    : IDEOGRAPH;
}

export function isWordUnit(unit: number): boolean {
  return classOf(unit) !== NO_WORD;
}

export function isInWord(text: string, at: number): boolean {
  return at >= 0 && at < text.length && isWordUnit(text.charCodeAt(at));
}

/** The end of the word at `start`. Chinese text puts no space around a name. */
export function wordEnd(text: string, start: number): number {
  const first = classOf(text.charCodeAt(start));
  let end = start + 1;
  while (end < text.length && classOf(text.charCodeAt(end)) === first) end++;
  return end;
}

/** Whether only a program would write it so: it has an underscore, a digit, or a capital among small letters. */
export function isCompound(text: string, start = 0, end = text.length): boolean {
  let hasLower = false, hasInnerCapital = false;
  for (let at = start; at < end; at++) {
    const unit = text.charCodeAt(at);
    if (unit === UNDERSCORE || unit < CAPITAL_A) return true;
    if (unit > CAPITAL_Z) hasLower = true;
    else if (at > start) hasInnerCapital = true;
  }
  return hasLower && hasInnerCapital;
}

export function formAt(text: string, start: number, end: number): WordForm {
  const before = start > 0 ? text[start - 1] : "\n", after = end < text.length ? text[end] : "\n";
  if (followsReceiver(text, start, before)) return "member";
  if (after === "(" || before === "<") return "call";
  if (isQuote(before) && after === before) return "quoted";
  const isJoined = isInWord(text, end + 1);
  if (after === "." && isJoined) return "qualifier";
  if (before === "/" || after === "/" || after === "-" && isJoined || before === "-" && isInWord(text, start - 2)) {
    return "segment";
  }
  if (before === ":" && !isInWord(text, start - 2)) return "quoted";
  return before === " " && isInWord(text, start - 2) || after === " " && isJoined ? "phrase" : "alone";
}

function followsReceiver(text: string, start: number, before: string): boolean {
  if (before === ".") return text[start - 2] !== ".";
  // The capital tells `App\Box` from an escape.
  if (before === "\\") return /[A-Z]/.test(text[start]) && isInWord(text, start - (text[start - 2] === "\\" ? 3 : 2));
  if (before === ">") return text[start - 2] === "-";
  if (before === ":" && text[start - 2] === ":") return true;
  return (before === ":" || before === "#" || before === "@") && isInWord(text, start - 2);
}

function isQuote(char: string): boolean {
  return char === '"' || char === "'" || char === "`";
}
