/** Keeps every page under the size cap, by continuing a long one on further pages. */

import { sumBy } from "../../base/collections.ts";
import { joined, link, md } from "../../guard/markup.ts";
import { type Block, type Page, prose, type Section } from "./page.ts";

/** Below the cap of 2,000 lines by enough for the frontmatter and the title. */
const LINES_PER_PAGE = 1900;
/** What a heading, or the fence around a block, adds at most. */
const FRAME = 4;
const LINES_PER_PIECE = 100;

/** The page itself, or its parts if it is too long: `id`, `id.part-2` and so on. */
export function paginate(page: Page): Page[] {
  const taken = sumBy(page.lead ?? [], heightOf) + page.related.length + (page.dependsOn?.length ?? 0);
  const room = Math.max(LINES_PER_PIECE, LINES_PER_PAGE - taken);
  const parts = fill(page.sections, room);
  if (parts.length === 1) return [page];

  const ids = parts.map((_, i) => i === 0 ? page.id : `${page.id}.part-${i + 1}`);
  const continuation = prose(md`Continued in ${joined(ids.slice(1).map((id, i) => link(id, `part ${i + 2}`)))}.`);
  return parts.map((sections, i) =>
    i === 0 ? { ...page, sections, lead: [...page.lead ?? [], continuation] } : {
      type: page.type,
      id: ids[i],
      title: `${page.title}, part ${i + 1}`,
      description: page.description,
      covers: page.covers,
      related: [{ id: page.id, reason: "the first part" }],
      sections,
    }
  );
}

function fill(sections: readonly Section[], room: number): Section[][] {
  const parts: Section[][] = [[]];
  let used = 0;
  for (const { heading, blocks } of sections) {
    let placed: Block[] = [];
    if (used + FRAME > room) {
      parts.push([]);
      used = 0;
    }
    used += FRAME;
    for (let block of blocks) {
      while (used + heightOf(block) > room) {
        const [head, rest] = split(block, room - used - FRAME);
        if (!head && used <= FRAME) break;
        if (head) placed.push(head);
        if (placed.length > 0) parts.at(-1)!.push({ heading, blocks: placed });
        parts.push([]);
        [placed, used, block] = [[], FRAME, rest];
      }
      placed.push(block);
      used += heightOf(block);
    }
    parts.at(-1)!.push({ heading, blocks: placed });
  }
  return parts;
}

function heightOf(block: Block): number {
  if (block.kind === "prose") return block.cites?.length ? FRAME + block.cites.length : 2;
  return FRAME + (block.kind === "list" ? block.items : block.kind === "records" ? block.rows : block.lines).length;
}

/** The first `lines` of a block, and the rest. Paragraphs, diagrams and small remainders move on whole. */
function split(block: Block, lines: number): [Block | undefined, Block] {
  if (lines < LINES_PER_PIECE / 2) return [undefined, block];
  switch (block.kind) {
    case "list":
      return [{ ...block, items: block.items.slice(0, lines) }, { ...block, items: block.items.slice(lines) }];
    case "records":
      return [{ ...block, rows: block.rows.slice(0, lines) }, { ...block, rows: block.rows.slice(lines) }];
    case "fence":
      if (block.language === "mermaid") return [undefined, block];
      return [{ ...block, lines: block.lines.slice(0, lines) }, { ...block, lines: block.lines.slice(lines) }];
    case "prose":
      return [undefined, block];
  }
}
