/** Keeps every page under the size cap, by continuing a long one on further pages. */

import { joined, link, md } from "./markdown.ts";
import { type Block, type Page, prose, type Section } from "./page.ts";

/** Below the cap of 2,000 lines by enough for frontmatter and the lead. */
const LINES_PER_PAGE = 1900;
/** What a heading, or the fence around a block, adds at most. */
const FRAME = 4;
const LINES_PER_PIECE = 100;

/** The page itself, or its parts if it is too long: `id`, `id.part-2` and so on. */
export function paginate(page: Page): Page[] {
  const room = Math.max(LINES_PER_PIECE, LINES_PER_PAGE - page.related.length - (page.dependsOn?.length ?? 0));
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
  if (block.kind === "prose") return 3 + (block.cites?.length ?? 0);
  return FRAME + (block.kind === "list" ? block.items : block.kind === "records" ? block.rows : block.lines).length;
}

/** The first `lines` of a list or of records, and the rest. Other blocks, and small remainders, move on whole. */
function split(block: Block, lines: number): [Block | undefined, Block] {
  if (lines < LINES_PER_PIECE / 2) return [undefined, block];
  switch (block.kind) {
    case "list":
      return [{ ...block, items: block.items.slice(0, lines) }, { ...block, items: block.items.slice(lines) }];
    case "records":
      return [{ ...block, rows: block.rows.slice(0, lines) }, { ...block, rows: block.rows.slice(lines) }];
    default:
      return [undefined, block];
  }
}
