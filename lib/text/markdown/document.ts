/** A Markdown page line by line: its frontmatter, its fenced blocks, and the rest as prose. */

import { linesOf } from "../../base/text.ts";
import { type Enclosed, frontmatterOf, withoutFrontmatter } from "./frontmatter.ts";
import { depthOf, parseBlocks, spanOf, type Token } from "./parser.ts";

export interface ProseLine {
  line: number;
  /** Without its indentation, and without the markers of the lists and quotes that it stands in. */
  text: string;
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
const MAY_HIDE_FENCES = ["code_block", "html_block"];
const DEEPEST_HIDDEN_FENCE = 4;

/** The parts of a page, each with its line. */
export function parseDocument(text: string): PageDocument {
  const frontmatter = frontmatterOf(text);
  const body = withoutFrontmatter(text, frontmatter);
  const tokens = parseBlocks(body);
  const headings = tokens.flatMap((token, index) =>
    token.type === "heading_open"
      ? { line: spanOf(token).start, depth: depthOf(token), text: tokens[index + 1].content.replace(/\n\s*/g, " ") }
      : []
  );

  const lines = linesOf(body), prose: ProseLine[] = [];
  let next = 1;
  /** Takes the prose up to a line, and gives the last line that it took. */
  const readProseBefore = (end: number): number | undefined => {
    const known = prose.length;
    for (; next < end; next++) {
      const text = lines[next - 1].replace(CONTAINERS, "").trimEnd();
      if (text !== "") prose.push({ line: next, text });
    }
    return prose.length > known ? prose.at(-1)!.line : undefined;
  };
  const fences = fencesIn(tokens).map((fence) => {
    const follows = readProseBefore(fence.line);
    next = fence.line + fence.lines.length + (fence.isClosed ? 2 : 1);
    return { ...fence, follows };
  });
  readProseBefore(lines.length + 1);
  return { lineCount: lines.length, frontmatter, prose, headings, fences };
}

/** Also those that their author meant, but left straight after `<details>` or indented under an admonition. */
function fencesIn(tokens: readonly Token[], depth = 0): Fence[] {
  return tokens.flatMap((token) => {
    if (token.type === "fence") return fenceOf(token);
    if (!MAY_HIDE_FENCES.includes(token.type) || depth === DEEPEST_HIDDEN_FENCE) return [];
    const above = spanOf(token).start - 1;
    return fencesIn(parseBlocks(token.content, { html: false }), depth + 1)
      .filter(({ isClosed }) => isClosed).map((fence) => ({ ...fence, line: above + fence.line }));
  });
}

function fenceOf(token: Token): Fence {
  const { start, end } = spanOf(token);
  const lines = token.content === "" ? [] : linesOf(token.content);
  const language = token.info.trim().split(/[\s{]/, 1)[0].toLowerCase();
  return { line: start, lines, isClosed: start + lines.length < end, language };
}
