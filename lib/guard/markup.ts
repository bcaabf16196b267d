/** Inline Markdown in which text from a repository stays text: it can forge no markup, link or cite. */

import { oneLine } from "../base/text.ts";
import { shield } from "./shield.ts";

/** A link to another page. Its path depends on the page it stands in, so it is resolved when that is rendered. */
export interface PageLink {
  page: string;
  label: string;
}

/** Markup that is safe to write as it is. Only `md`, `code`, `link` and `joined` make it. */
export class Markdown {
  constructor(readonly parts: readonly (string | PageLink)[]) {}
}

type Inline = Markdown | string | number;

/** The character that would make text read as a cite token, or as a `path:18` or `path L18` shorthand. */
const TELLING = /:(?<=cite:)|:(?<=\.\w{1,10}:)(?=\d)| (?<=\.\w{1,10} )(?=L\d)/gi;
const MARKUP = /[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const BLOCK_START = /^(?:[#+=-]|\d+(?=[.)](?: |$)))/;
const INVISIBLE = /[\p{Cc}\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
/** Most text is printable ASCII with single spaces inside it. */
const NEEDS_TIDYING = /[^ -~]|^ | {2}| $/;
const GUARD_MARK = /\\\[(REDACTED|WITHHELD)\\\](?![(:[])/g;

/** Text on one line, with secrets, instructions to agents and invisible characters taken out. */
export function plainText(text: string): string {
  return shield(NEEDS_TIDYING.test(text) ? oneLine(oneLine(text).replace(INVISIBLE, "")).toWellFormed() : text);
}

function escaped(text: string): string {
  return plainText(text)
    .replace(MARKUP, "\\$&")
    .replace(GUARD_MARK, "[$1]")
    .replace(BLOCK_START, (start) => /\d/.test(start) ? `${start}\\` : `\\${start}`)
    .replace(TELLING, (character) => `&#${character.charCodeAt(0)};`);
}

function partsOf(value: Inline): Markdown["parts"] {
  return value instanceof Markdown ? value.parts : [typeof value === "number" ? `${value}` : escaped(value)];
}

/** A template whose own text is markup, and whose inserted strings are escaped. */
export function md(markup: TemplateStringsArray, ...values: Inline[]): Markdown {
  return new Markdown(markup.flatMap((text, i) => i < values.length ? [text, ...partsOf(values[i])] : [text]));
}

/** A code span. Nothing can be escaped inside one, so text that needs it is written as ordinary text. */
export function code(text: string): Markdown {
  const plain = plainText(text);
  const needsEscapes = plain === "" || /`|\]\(/.test(plain) || plain.search(TELLING) !== -1;
  return new Markdown([needsEscapes ? escaped(plain) : `\`${plain}\``]);
}

/** A link to the page with this id. */
export function link(page: string, label: string = page): Markdown {
  return new Markdown([{ page, label: escaped(label) }]);
}

/** The items, with `separator` as markup between them. */
export function joined(items: readonly Inline[], separator = ", "): Markdown {
  return new Markdown(items.flatMap((item, i) => i === 0 ? partsOf(item) : [separator, ...partsOf(item)]));
}

/** Lines of markup as text, for a file outside the knowledge base. They must hold no `link`. */
export function markdownText(...lines: Markdown[]): string {
  return lines.map(({ parts }) => parts.join("")).join("\n");
}
