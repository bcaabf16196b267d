/** A document as paragraphs under their headings. */

import type { Span } from "../../base/cite.ts";
import { oneLine } from "../../base/text.ts";
import { withoutFrontmatter } from "./frontmatter.ts";
import { depthOf, parseBlocks, spanOf } from "./parser.ts";

/** A paragraph or an item of a list, on one line and with its inline markup. */
export interface Paragraph extends Span {
  text: string;
  /** The headings that it stands under, the outermost first, as plain text. */
  headings: string[];
  isItem: boolean;
  /** Nothing stands between it and its heading. */
  isFirst: boolean;
}

const CHECKBOX = /^\[[ xX]\] +/;
const COMMENT = /<!--[^]{0,2000}?-->/g;
/** What the parser takes for a paragraph, and is none: loose table rows, tags, prompts, directives and images. */
const NOT_PROSE = /^(?:[|<$]|\.\. |:::|!\[|$)/;
const LONGEST_PARAGRAPH = 2000;

/** The paragraphs of a Markdown document, without code, tables and HTML. */
export function paragraphsOf(text: string): Paragraph[] {
  const tokens = parseBlocks(withoutFrontmatter(text));
  const paragraphs: Paragraph[] = [];
  let outline: { depth: number; title: string }[] = [];
  let isFirst = false;
  for (const [index, token] of tokens.entries()) {
    if (token.type !== "heading_open" && token.type !== "paragraph_open") continue;
    const content = tokens[index + 1].content.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ""));
    if (token.type === "heading_open") {
      const depth = depthOf(token);
      outline = [...outline.filter((outer) => outer.depth < depth), { depth, title: plain(content) }];
      isFirst = true;
      continue;
    }
    const isItem = tokens[index - 1]?.type === "list_item_open";
    const lines = content.replace(CHECKBOX, "").split("\n").map((line) => line.trim());
    const skipped = lines.findIndex((line) => isItem || !NOT_PROSE.test(line));
    if (skipped === -1) continue;
    const { start, end } = spanOf(token);
    const text = lines.slice(skipped).join(" ").slice(0, LONGEST_PARAGRAPH).trim();
    paragraphs.push({
      text,
      headings: outline.map(({ title }) => title),
      isItem,
      isFirst,
      start: start + skipped,
      end,
    });
    isFirst = false;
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
