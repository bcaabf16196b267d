/** Small readers of syntax nodes that all languages use. */

import type { Span } from "../../base/cite.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { Node } from "./tree/node.ts";

const LONGEST_SIGNATURE = 300;
const LONGEST_VALUE = 60;
const COMMENTS = new Set(["comment", "line_comment", "block_comment", "multiline_comment"]);

/** The 1-based line on which `node` starts. */
export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

/** The lines of `node`. One that takes in a final newline does not reach into the next line. */
export function spanOf(node: Node): Span {
  const start = lineOf(node);
  const { row, column } = node.endPosition;
  return { start, end: Math.max(start, column === 0 ? row : row + 1) };
}

/** The child in the grammar's field `name`. */
export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The named children, without comments. */
export function parts(node: Node | null | undefined): Node[] {
  return node?.parts ?? [];
}

/** The first child of one of these types; a keyword's type is the keyword itself. */
export function childOfType(node: Node | null | undefined, ...types: string[]): Node | undefined {
  return node?.children.find((child) => types.includes(child.type));
}

/** The text of `node` from `start` up to `body`, on one line and without comments. */
export function signatureOf(node: Node, body?: Node, start: Node = node): string {
  const end = Math.min(body?.startIndex ?? node.endIndex, start.startIndex + 20 * LONGEST_SIGNATURE);
  let head = node.text.slice(start.startIndex - node.startIndex, end - node.startIndex);
  if (/\/[/*]|#/.test(head)) {
    for (const comment of commentsWithin(node, start, body).reverse()) {
      head = head.slice(0, comment.startIndex - start.startIndex) + head.slice(comment.endIndex - start.startIndex);
    }
  }
  const tidy = oneLine(head).replace(/([([<]) /g, (gap, open) => head.includes(`${open}\n`) ? open : gap)
    .replace(/,? ([)\]])|, (>)/g, "$1$2");
  return clip(tidy.replace(/ ?(?:[:;,{=]|=>)$/, ""), LONGEST_SIGNATURE);
}

function commentsWithin(node: Node, start: Node, body?: Node): Node[] {
  return node.descendantsOfType(COMMENTS, body?.startIndex).filter(({ endIndex }) => endIndex > start.startIndex);
}

/** The signature of a variable: its declaration, and its value if that is short. */
export function variableSignature(node: Node, value?: Node, start: Node = node): string {
  const head = signatureOf(node, value, start);
  if (!value) return head;
  const before = node.text.slice(0, value.startIndex - node.startIndex).trimEnd();
  const joint = before.endsWith("=") ? " = " : before.endsWith(":") ? ": " : " ";
  const written = value.endIndex - value.startIndex <= 4 * LONGEST_VALUE ? signatureOf(value) : undefined;
  if (written !== undefined && written.length <= LONGEST_VALUE) return head + joint + written;
  // A long value is shown up to its first bracket, and a long string not at all.
  const opening = /^[\w$.&* ]{0,60}[({[]/.exec(value.text)?.[0];
  return `${head}${joint}${opening ?? ""}…`;
}

/** Whether `node` is the left side of a plain assignment. */
export function isAssigned({ id, parent }: Node): boolean {
  return /^assignment/.test(parent?.type ?? "") && field(parent, "left")?.id === id;
}
