/** The Markdown parser: CommonMark with tables. Its tokens know their lines, but not their offsets. */

import MarkdownIt, { type Token } from "markdown-it";
import type { Span } from "../../base/cite.ts";
import { once } from "../../base/collections.ts";

export type { Token };

const parser = once(() => {
  const markdown = new MarkdownIt("commonmark", { maxNesting: 100 }).enable("table");
  // Nothing is rendered, so a link is a link whatever its scheme, and stays as written.
  markdown.validateLink = () => true;
  markdown.normalizeLink = markdown.normalizeLinkText = (url) => url;
  return markdown;
});

/** The tokens of a text's blocks, with inline markup left unparsed. Without `html`, tags are ordinary text. */
export function parseBlocks(text: string, { html = true } = {}): Token[] {
  const markdown = parser().set({ html }), tokens: Token[] = [];
  markdown.block.parse(text, markdown, {}, tokens);
  return tokens;
}

/** The same, with the parsed markup of each `inline` token as its `children`. */
export function parseWhole(text: string): Token[] {
  return parser().set({ html: true }).parse(text, {});
}

/** The lines of a token that opens a block. */
export function spanOf({ map }: Token): Span {
  return { start: map![0] + 1, end: map![1] };
}

/** The depth of the heading that a token opens, from 1. */
export function depthOf({ tag }: Token): number {
  return Number(tag.slice("h".length));
}

/** Text with the characters that its entities, such as `&amp;`, stand for. */
export function withoutEntities(text: string): string {
  return text.replace(/&#?\w{1,30};/g, (entity) => parser().utils.unescapeAll(entity));
}
