/** Splits a document into headings and paragraphs. It is rough beside a Markdown parser, and linear in time. */

import type { Span } from "../../base/cite.ts";
import { linesOf, oneLine } from "../../base/text.ts";

/** A paragraph or an item of a list, on one line and with its inline markup. */
export interface Paragraph extends Span {
  text: string;
  /** The headings that it stands under, the outermost first, as plain text. */
  headings: string[];
  isItem: boolean;
  /** Nothing stands between it and its heading. */
  isFirst: boolean;
}

const FENCE = /^\s*(?:```|~~~)/;
const HEADING = /^(#{1,6}) +(.*)/;
const UNDERLINE = /^([=~^*-])\1{2,}\s*$/;
const ITEM = /^\s*(?:[-*+]|\d{1,3}[.)]) +(?:\[[ xX]\] +)?/;
/** Indented code, tables, HTML, directives and link definitions. */
const NOT_PROSE = /^(?: {4}|\t|\s*(?:[|<$]|\.\. |:::|\[[^\]]*\]: |!\[))/;
const LONGEST_PARAGRAPH = 2000;

/** The paragraphs of Markdown, reStructuredText or plain text, without code. */
export function paragraphsOf(text: string): Paragraph[] {
  const lines = linesOf(text.replace(/^---\n[^]*?\n---\n|<!--[^]*?(?:-->|$)/g, (part) => part.replace(/[^\n]+/g, "")));
  const paragraphs: Paragraph[] = [];
  const underlines: string[] = [];
  let outline: { level: number; title: string }[] = [];
  let open: Paragraph | undefined;
  let isFenced = false, isFirst = false;
  for (const [index, line] of lines.entries()) {
    if (FENCE.test(line)) isFenced = !isFenced;
    if (isFenced || FENCE.test(line) || line.trim() === "" || UNDERLINE.test(line)) {
      open = undefined;
      continue;
    }
    const hashed = HEADING.exec(line), underline = open ? undefined : UNDERLINE.exec(lines[index + 1] ?? "")?.[1];
    if (hashed || underline) {
      if (underline && !underlines.includes(underline)) underlines.push(underline);
      const level = hashed?.[1].length ?? underlines.indexOf(underline!) + 1;
      outline = [...outline.filter((outer) => outer.level < level), { level, title: plain(hashed?.[2] ?? line) }];
      [open, isFirst] = [undefined, true];
    } else if (open && !ITEM.test(line)) {
      if (open.text.length < LONGEST_PARAGRAPH) open.text += ` ${line.trim().slice(0, LONGEST_PARAGRAPH)}`;
      open.end = index + 1;
    } else if (ITEM.test(line) || !NOT_PROSE.test(line)) {
      const content = line.replace(ITEM, "").trim().slice(0, LONGEST_PARAGRAPH);
      const headings = outline.map(({ title }) => title);
      open = { text: content, headings, isItem: ITEM.test(line), isFirst, start: index + 1, end: index + 1 };
      paragraphs.push(open);
      isFirst = false;
    }
  }
  return paragraphs;
}

/** Inline text without links, emphasis and roles. */
export function plain(text: string): string {
  const unlinked = text.slice(0, 2 * LONGEST_PARAGRAPH)
    .replace(/!?\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, "$1")
    .replace(/(?<!\S)\[(\p{L}[\p{L} ]*)\]/gu, "$1")
    .replace(/(?::\w{1,20}:)`[~.!]*([^`<]+?)(?: <[^`>]*>)?`|`([^`<]+) <[^`>]*>`_+/g, "$1$2");
  return oneLine(unlinked.replace(/`+|\*\*|^> /g, "").replace(/(?<!\S)([*_])([^*_]+)\1(?!\w)/g, "$2"));
}
