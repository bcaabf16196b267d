/** Indexes the loose words of a text in one pass, in the form that `format.ts` describes. */

import { NaturalWriter } from "../../base/naturals.ts";
import { joinSections } from "../../base/sections.ts";
import type { SnapshotFile } from "../../files/types.ts";
import { REGION, type Regions } from "../../languages/parsing/regions.ts";
import { FORM_BITS, hashOfWord, SORT_BITS, WORD_FORMS, type WordForm } from "./format.ts";
import { formAt, isCompound, isInWord, isWordUnit, wordEnd } from "./forms.ts";

const LONGEST_WORD = 100;
const LOOKUP = "__";
const LONGEST_SEPARATOR = "->".length;
/** A data file can repeat a key on every line. */
const MOST_REPEATS_UNPARSED = 100;
const [NEWLINE, OPEN_BRACE, CLOSE_BRACE, PERCENT, EQUALS, NINE] = Array.from("\n{}%=9", (mark) => mark.charCodeAt(0));

/** `regions` is there for a file that was parsed. */
export function indexWords(file: SnapshotFile, text: string, regions?: Regions): Uint8Array {
  const words = new WordWriter(regions ? Infinity : MOST_REPEATS_UNPARSED);
  const isDoc = file.role === "doc", isMarkup = !file.isCode && (file.role !== "config" || file.language === "JSON");
  let chainEnd = 0, lastStart = 0, lastEnd = 0, isInTag = false, nextLookup = text.indexOf(LOOKUP);
  for (let start = 0; start < text.length;) {
    const unit = text.charCodeAt(start);
    if (!isWordUnit(unit)) {
      if (unit === NEWLINE) words.line++;
      if (unit === NEWLINE || unit === CLOSE_BRACE) isInTag = false;
      else if (unit === OPEN_BRACE || unit === PERCENT || unit === EQUALS) isInTag = true;
      start++;
      continue;
    }
    const end = wordEnd(text, start), region = regions ? regions[start] : REGION.text;
    const isName = end - start <= LONGEST_WORD && unit > NINE;
    if (nextLookup !== -1 && nextLookup < end) {
      if (isName) addLookupParts(words, text, start, end, region === REGION.settled ? REGION.code : region);
      nextLookup = text.indexOf(LOOKUP, end);
    }
    if (isName && region !== REGION.settled) {
      const form = formAt(text, start, end), isProse = isDoc || region === REGION.comment;
      // In prose, and between the tags of a template, a plain word is only English.
      const isRunning = isProse ? form === "phrase" || form === "alone" : form === "phrase" && isMarkup && !isInTag;
      if (!isRunning || isCompound(text, start, end)) words.add(hashOfWord(text, start, end), region, form);
      const isQualified = form === "member" && lastEnd > 0 && start - lastEnd <= LONGEST_SEPARATOR;
      if (isQualified) words.add(hashOfWord(text, lastStart, end), region, form);
      const after = text.charAt(end);
      if (after === "?" || after === "!") words.add(hashOfWord(text, start, end + 1), region, form);
      if (after === "-" && end > chainEnd && (chainEnd = endOfChain(text, end)) > end) {
        words.add(hashOfWord(text, start, chainEnd), region, formAt(text, start, chainEnd));
      }
    }
    lastStart = start;
    start = lastEnd = end;
  }
  return words.bytes;
}

/** An ORM's `owner__name` names two fields, whatever the linker made of the whole. */
function addLookupParts(words: WordWriter, text: string, start: number, end: number, region: number): void {
  let part = start;
  for (let at = start + 1; at < end - 2; at++) {
    if (text[at] !== "_" || text[at + 1] !== "_" || text[at - 1] === "_") continue;
    words.add(hashOfWord(text, part, at), region, "member");
    part = at + 2;
  }
  if (part > start) words.add(hashOfWord(text, part, end), region, "member");
}

/** Where `date-picker` ends, from its first hyphen. */
function endOfChain(text: string, hyphen: number): number {
  let end = hyphen;
  while (text[end] === "-" && isInWord(text, end + 1)) end = wordEnd(text, end + 1);
  return end;
}

class WordWriter {
  line = 1;
  #lastLine = 1;
  /** Words are numbered as they first appear, since their positions are known only at the end. */
  readonly #numbers = new Map<number, number>();
  readonly #repeats: number[] = [];
  /** Pairs of a word's number and the code of its occurrence. */
  readonly #occurrences: number[] = [];

  constructor(private readonly mostRepeats: number) {}

  add(hash: number, region: number, form: WordForm): void {
    let number = this.#numbers.get(hash);
    if (number === undefined) this.#numbers.set(hash, number = this.#repeats.push(0) - 1);
    if (++this.#repeats[number] > this.mostRepeats) return;
    const code = ((this.line - this.#lastLine) << SORT_BITS | region) << FORM_BITS | WORD_FORMS.indexOf(form);
    this.#occurrences.push(number, code);
    this.#lastLine = this.line;
  }

  get bytes(): Uint8Array {
    const hashes = Int32Array.from(this.#numbers.keys()).sort(), positions = new Int32Array(hashes.length);
    hashes.forEach((hash, position) => positions[this.#numbers.get(hash)!] = position);
    const writer = new NaturalWriter();
    for (let at = 0; at < this.#occurrences.length; at += 2) {
      writer.write(positions[this.#occurrences[at]]);
      writer.write(this.#occurrences[at + 1]);
    }
    return joinSections([new Uint8Array(hashes.buffer), writer.bytes]);
  }
}
