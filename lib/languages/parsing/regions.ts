/** What each character of a source file stands in, so that the names which the linker never sees can be indexed. */

import { memoizeWeakly } from "../../base/collections.ts";
import type { NodeKind } from "./tree/layout.ts";
import type { Node } from "./tree/node.ts";

/** `unparsed` is 0, so a new map is all unparsed. `text` is what a template prints, and `settled` needs no index. */
export const REGION = { unparsed: 0, code: 1, string: 2, comment: 3, text: 4, settled: 5 } as const;

/** One of `REGION` for each offset. */
export type Regions = Uint8Array;

/** The grammars name these nodes alike. */
const COMMENT = /comment$/;
const STRING = /string|^heredoc_(?:body|content)$|^nowdoc_body$|^regex|_symbol$|^jsx_text$|_str_text$/;

const regionOf = memoizeWeakly(({ type, isNamed }: NodeKind) => {
  if (!isNamed) return REGION.settled;
  if (COMMENT.test(type)) return REGION.comment;
  if (STRING.test(type)) return REGION.string;
  return type === "text" ? REGION.text : REGION.code;
});

/** Marks what the tree of `root` covers. Inner nodes come later, so the code inside a string is code. */
export function markRegions(root: Node, regions: Regions): void {
  let commentEnd = 0;
  root.visitSpans((kind, start, end, isLeaf, parent) => {
    if (start < commentEnd) return;
    const isDocstring = kind.type === "string" && parent?.type === "expression_statement";
    const region = isDocstring ? REGION.comment : regionOf(kind);
    if (region === REGION.comment) commentEnd = end;
    else if (!isLeaf && region !== REGION.string) return;
    for (let at = start; at < end; at++) regions[at] = region;
  });
}

/** Marks the names that the visitors have linked or declared. */
export function markSettled(accounted: Uint8Array, regions: Regions): void {
  for (let at = 0; at < regions.length; at++) if (accounted[at] === 1) regions[at] = REGION.settled;
}
