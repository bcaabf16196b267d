/**
 * Splits a Markdown page into frontmatter, prose and fenced blocks. It goes by lines, in one pass: a full parser costs
 * seconds on a large knowledge base, and the checks need no more than this.
 */

import { linesOf } from "../../base/text.ts";

export interface ProseLine {
  line: number;
  /** Without its indentation, and without the markers of the lists and quotes that it stands in. */
  text: string;
}

/** A run of lines, of which the first is `line + 1`. */
export interface Enclosed {
  /** The line of the opening marker. */
  line: number;
  lines: string[];
  isClosed: boolean;
}

export interface Fence extends Enclosed {
  /** In lower case; `""` when the fence names none. */
  language: string;
  /** The line of prose before it, when only blank lines lie between. */
  follows?: number;
}

export interface Heading extends ProseLine {
  depth: number;
}

export interface PageDocument {
  lineCount: number;
  frontmatter?: Enclosed;
  prose: ProseLine[];
  headings: Heading[];
  fences: Fence[];
}

const CONTAINERS = /^(?:[ \t>]+|(?:[-*+]|\d{1,9}[.)])(?=[ \t])){0,40}/;
const OPENING = /^(?:(`{3,})(?!.*`)|(~{3,}))[ \t]*([^\s{]*)/;
const HEADING = /^(#{1,6})[ \t]+(.*)/;
const UNDERLINE = /^(?:=+|-+)$/;
/** A marker that is indented by more than this, beyond the opening one, is content. */
const CLOSING_SLACK = 3;

/** The parts of a page, each with its line. */
export function parseDocument(text: string): PageDocument {
  const lines = linesOf(text);
  const frontmatter = readFrontmatter(lines);
  const document: PageDocument = { lineCount: lines.length, frontmatter, prose: [], headings: [], fences: [] };
  let previous: ProseLine | undefined;
  for (let index = frontmatter?.isClosed ? lastLineOf(frontmatter) : 0; index < lines.length; index++) {
    const prefix = CONTAINERS.exec(lines[index])![0];
    const current = { line: index + 1, text: lines[index].slice(prefix.length).trimEnd() };
    if (current.text === "") continue;
    const opening = OPENING.exec(current.text);
    if (opening) {
      const block = readFence(lines, current.line, prefix, opening[1] ?? opening[2]);
      document.fences.push({ ...block, language: opening[3].toLowerCase(), follows: previous?.line });
      index = lastLineOf(block) - 1;
    } else {
      const heading = headingOf(current, previous);
      if (heading) document.headings.push(heading);
      document.prose.push(current);
    }
    previous = opening ? undefined : current;
  }
  return document;
}

function lastLineOf({ line, lines }: Enclosed): number {
  return line + lines.length + 1;
}

function readFrontmatter(lines: string[]): Enclosed | undefined {
  const start = lines.findIndex((line) => line.trim() !== "");
  if (lines[start]?.trimEnd() !== "---") return undefined;
  const end = lines.findIndex((line, index) => index > start && /^(?:---|\.\.\.)\s*$/.test(line));
  return { line: start + 1, lines: end === -1 ? [] : lines.slice(start + 1, end), isClosed: end !== -1 };
}

function readFence(page: string[], line: number, prefix: string, marker: string): Enclosed {
  const margin = new RegExp(`^[ \\t${prefix.includes(">") ? ">" : ""}]{0,${prefix.length}}`);
  const closing = new RegExp(`^ {0,${CLOSING_SLACK}}${marker[0]}{${marker.length},}\\s*$`);
  const lines: string[] = [];
  for (let index = line; index < page.length; index++) {
    const content = prefix === "" ? page[index] : page[index].replace(margin, "");
    if (closing.test(content)) return { line, lines, isClosed: true };
    lines.push(content);
  }
  return { line, lines, isClosed: false };
}

function headingOf({ line, text }: ProseLine, previous: ProseLine | undefined): Heading | undefined {
  const marked = HEADING.exec(text);
  if (marked) return { line, depth: marked[1].length, text: marked[2].replace(/ #+$/, "").trim() };
  const underlines = previous?.line === line - 1 && UNDERLINE.test(text) && !HEADING.test(previous.text);
  if (underlines) return { ...previous, depth: text.startsWith("=") ? 1 : 2 };
}
