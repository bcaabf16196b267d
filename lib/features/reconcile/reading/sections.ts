/** A document's headings, and the parts of it that must never change. */

import { oneLine } from "../../../base/text.ts";
import { POLICY } from "../policy.ts";
import { type Range, SECTION_ROLES, type SectionRole } from "../types.ts";
import { descendants, type Node, plainTextOf, rangeOf } from "./syntax.ts";

/** A heading and all up to the next of its rank. */
export interface Section extends Range {
  title: string;
  depth: number;
  headingEnd: number;
  parent?: Section;
  /** The standard section that it is or lies in. Without one it is the user's own. */
  role?: SectionRole;
  /** It opens the document at the top rank, and so spans the user's own sections too. */
  isTitle: boolean;
}

const ANCHOR = /\{#([\w-]+)\}/g;
const KEEP = /<!--\s*keep\b/i;
const KEEP_END = /<!--\s*(?:\/\s*keep|end[ -]?keep|keep[ :-]end)\s*-->/i;
const FOOTER = /^\W*delete this section after customi[sz]ing/i;

/** The sections of a document, in order. */
export function sectionsOf(blocks: readonly Node[], length: number): Section[] {
  const sections: Section[] = [];
  const open: Section[] = [];
  for (const heading of blocks.filter(({ type }) => type === "heading")) {
    const { start, end: headingEnd } = rangeOf(heading);
    const depth = heading.depth!;
    while (open.length > 0 && open.at(-1)!.depth >= depth) open.pop()!.end = start;
    const written = plainTextOf(heading);
    const title = oneLine(written.replace(ANCHOR, ""));
    const parent = open.at(-1);
    const anchor = [...written.matchAll(ANCHOR)][0]?.[1].toLowerCase();
    // "Backend" under a heading of the user's own is theirs as well.
    const implied = parent && !parent.isTitle ? parent.role : roleByTitle(title) ?? roleByTitle(anchor ?? "");
    const role = SECTION_ROLES.find((name) => name === anchor) ?? implied;
    const isTitle = depth === 1 && sections.length === 0;
    const section = { start, end: length, title, depth, headingEnd, parent, role, isTitle };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

function roleByTitle(title: string): SectionRole | undefined {
  const words = title.replace(/^[^\p{L}]+|:$/gu, "");
  return SECTION_ROLES.find((role) => POLICY.sectionTitles[role].test(words));
}

/** The innermost section at an offset. */
export function sectionAt(sections: readonly Section[], offset: number): Section | undefined {
  return sections.findLast(({ start }) => start <= offset);
}

/** The titles that lead to a section, without that of the document. */
export function trailOf(section: Section | undefined): string[] {
  return section && !section.isTitle ? [...trailOf(section.parent), section.title] : [];
}

/** The template's closing note, up to the next heading. */
export function footerOf(blocks: readonly Node[], sections: readonly Section[], length: number): Range | undefined {
  const note = blocks.find((block) => block.type !== "code" && FOOTER.test(plainTextOf(block)));
  if (!note) return undefined;
  const { start } = rangeOf(note);
  return { start, end: sections.find((section) => section.start > start)?.start ?? length };
}

/** Anchors, and all that `<!-- keep -->` marks. */
export function markedRanges(text: string, blocks: readonly Node[], sections: readonly Section[]): Range[] {
  const anchors = [...text.matchAll(ANCHOR)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
  const root = { type: "root", children: [...blocks] };
  const markers = descendants(root).filter(({ type, value }) => type === "html" && /keep/i.test(value!));
  const kept = markers.flatMap((marker, i) => {
    if (!KEEP.test(marker.value!) || KEEP_END.exec(marker.value!)?.index === 0) return [];
    const { start } = rangeOf(marker);
    const closer = markers[i + 1];
    const end = closer && KEEP_END.test(closer.value!) ? rangeOf(closer).end : undefined;
    return [end === undefined ? reachOf(marker, root, sections, text) : { start, end }];
  });
  return [...anchors, ...kept];
}

/**
 * A marker keeps the item, row or paragraph that it is in. Alone, it keeps the next block; at a heading, the section.
 * One that clings to the text above it, and not to that below, keeps both.
 */
function reachOf(marker: Node, root: Node, sections: readonly Section[], text: string): Range {
  const { start } = rangeOf(marker);
  const holds = (node: Node) => rangeOf(node).start <= start && start < rangeOf(node).end;
  const blocks = root.children!;
  const index = blocks.findIndex(holds);
  const block = blocks[index];
  const reach = (node: Node) => node.type === "heading" ? sectionAt(sections, rangeOf(node).start)! : rangeOf(node);
  if (block !== marker) {
    const entry = descendants(block).findLast((node) => /^(?:listItem|tableRow)$/.test(node.type) && holds(node));
    return reach(entry ?? block);
  }
  const [previous, next] = [blocks[index - 1], blocks[index + 1]];
  if (previous?.type === "heading" && next?.type !== "heading") return reach(previous);
  const touch = (above?: Node, below?: Node) =>
    above && below && text.slice(rangeOf(above).end, rangeOf(below).start).split("\n").length <= 2;
  const isTrailing = touch(previous, marker) && !touch(marker, next);
  return { start: isTrailing ? rangeOf(previous).start : start, end: reach(next ?? marker).end };
}
