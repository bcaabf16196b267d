/** The blocks that a file's indentation shows. They hold whatever a syntax error has made of its tree. */

import type { Node } from "./tree/node.ts";

/** A line of code. Its offsets leave out the white space and the comments at either end. */
export interface Line {
  row: number;
  indent: number;
  start: number;
  end: number;
  text: string;
}

/** A statement or a definition: a line, those indented under it, and those that continue or close it. */
export interface Block {
  lines: Line[];
  /** The lines that belong to none of its children. */
  frame: Line[];
  children: Block[];
  depth: number;
  /** The offset at which the next code starts. */
  limit: number;
}

export interface Texts {
  /** As it was written, which gives the indentation. */
  source: string;
  /** As it was parsed. */
  text: string;
}

const DEEPEST_BLOCK = 12;
const CONTINUES =
  /^(?:[{})\]>]|(?:end|fi|done|esac|then|do$|else|elif|elsif|except|catch|finally|rescue|ensure|when(?! ?[({])|case(?=.*:)|where)\b|(?!try)\w+(?: \w+)?:$)/;
const CLOSES = /^(?:\}|end|fi|done|esac)[\s);,]*$/;
const DECORATES = /^(?:@[\w.]+(?:$|\()|#\[.*\]$|\[\w.*\]$|template\b.*>$)/;
const PROSE = /comment|string|heredoc|nowdoc|text_block/;
/** A plain quote that seems to span lines may be the syntax error itself. */
const SPANS_LINES = /^(?:\w{0,3}(?:"""|'''|`)|[@$]*@\$?"|[rR]#*"|<<)/;

/** The outermost blocks of the part of a file that `root` was parsed from. */
export function blocksOf(texts: Texts, root: Node): Block[] {
  return blocksAmong(linesOf(texts, root), Infinity, 0);
}

function linesOf({ source, text: parsed }: Texts, root: Node): Line[] {
  const lines: Line[] = [];
  const code = withoutProse(parsed, root);
  let { row } = root.startPosition, offset = root.startIndex - root.startPosition.column;
  for (const written of code.slice(offset).split("\n")) {
    const text = written.trim(), start = offset + written.search(/\S/);
    if (text) {
      const indent = source.slice(offset, start).search(/\S|$/);
      lines.push({ row, indent, start, end: start + text.length, text });
    }
    row++, offset += written.length + 1;
  }
  return joinStrings(lines, parsed);
}

/** Marks what stands inside a string of several lines. */
const IN_STRING = "\0";

function withoutProse(source: string, root: Node): string {
  const pieces = [" ".repeat(root.startIndex)];
  let done = root.startIndex;
  for (const node of descendantsOf(root)) {
    const { type, startIndex, endIndex } = node;
    if (startIndex < done || !PROSE.test(type) || node.hasError) continue;
    const written = source.slice(startIndex, endIndex), isComment = type.includes("comment");
    if (!isComment && !(written.includes("\n") && (type.includes("doc") || SPANS_LINES.test(written)))) continue;
    const opensLine = type.endsWith("doc_body");
    const masked = isComment ? written.replace(/[^\n]/g, " ") : written.replace(/(?<=\n)[^\n]/g, IN_STRING);
    pieces.push(source.slice(done, startIndex), opensLine ? masked.replace(/^[^\n]/, IN_STRING) : masked);
    done = endIndex;
  }
  return pieces.join("") + source.slice(done, root.endIndex);
}

/** A string of several lines counts as part of the line on which it starts. */
function joinStrings(lines: Line[], source: string): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (!last || !line.text.startsWith(IN_STRING)) joined.push(line);
    else Object.assign(last, { end: line.end, text: source.slice(last.start, line.end) });
  }
  return joined;
}

function blocksAmong(lines: Line[], limit: number, depth: number): Block[] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    if (group && belongsTo(group, line)) group.push(line);
    else groups.push([line]);
  }
  return groups.map((group, position) => blockOf(group, groups[position + 1]?.[0].start ?? limit, depth));
}

function belongsTo(group: Line[], { indent, text }: Line): boolean {
  const first = group[0], last = group.at(-1)!;
  if (indent !== first.indent) return indent > first.indent;
  if (last.indent === indent && DECORATES.test(last.text) && !/[;}]$/.test(last.text)) return true;
  // The brace that ends a namespace with an unindented body is no part of the last definition in it.
  const isClosed = last.indent === indent && (CLOSES.test(last.text) || /[;}]$/.test(last.text));
  return CONTINUES.test(text) && !(isClosed && CLOSES.test(text));
}

function blockOf(lines: Line[], limit: number, depth: number): Block {
  const block: Block = { lines, frame: [], children: [], depth, limit };
  for (let from = 0, to; from < lines.length; from = to) {
    for (to = from + 1; to < lines.length && lines[to].indent > lines[0].indent;) to++;
    const inner = lines.slice(from + 1, to);
    // Lines that are deeper than the body after them continue the head.
    const bodyIndent = inner.reduce((least, { indent }) => Math.min(least, indent), Infinity);
    const bodyFrom = depth < DEEPEST_BLOCK ? inner.findIndex(({ indent }) => indent === bodyIndent) : inner.length;
    block.frame = block.frame.concat(lines[from], inner.slice(0, bodyFrom));
    block.children = block.children.concat(blocksAmong(inner.slice(bodyFrom), lines[to]?.start ?? limit, depth + 1));
  }
  return block;
}

/** `root` and all the nodes within it, outer before inner. */
export function* descendantsOf(root: Node): Generator<Node> {
  for (const pending = [root]; pending.length > 0;) {
    const node = pending.pop()!;
    yield node;
    for (let child = node.lastChild; child; child = child.previousSibling) pending.push(child);
  }
}
