/** Markdown's syntax tree, with tables and without front matter. */

import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import type { Range } from "../types.ts";

/** The fields of the parser's nodes that are read here. */
export interface Node {
  type: string;
  children?: Node[];
  value?: string;
  depth?: number;
  lang?: string | null;
  url?: string;
  position?: { start: { offset?: number }; end: { offset?: number } };
}

const FRONT_MATTER = /^---\r?\n(?=[\w-]+:)[^]*?\n---(?=\r?\n|$)/;
/** Parsing takes more than linear time in a line's nesting and markup, and nobody writes this much of either. */
const EXCESSIVE = /^(?:[ \t]{0,4}(?:>|[*+-] |\d[.)] )){40}.*|^.{10000,}/gm;

/** The blocks of a document. */
export function parseBlocks(text: string): Node[] {
  const body = text.replace(FRONT_MATTER, blanked).replace(EXCESSIVE, blanked);
  return fromMarkdown(body, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] }).children;
}

/** Where a node stands in the text. */
export function rangeOf({ position }: Node): Range {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** A node and all below it, in the order of the text. */
export function descendants(root: Node): Node[] {
  const found: Node[] = [];
  for (const pending = [root]; pending.length > 0;) {
    const node = pending.pop()!;
    found.push(node);
    for (const child of node.children?.toReversed() ?? []) pending.push(child);
  }
  return found;
}

/** What a reader sees of a node. */
export function plainTextOf(node: Node): string {
  return descendants(node).map(({ type, value }) => type === "html" ? "" : value ?? "").join("");
}

/** Spaces in place of all but the line ends, so that offsets hold. */
export function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}
