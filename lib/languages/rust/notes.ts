/** What the visitors of one Rust file leave for one another. Maps are keyed by the id of a node. */

import type { Expr } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import type { CommentBlock } from "../parsing/comments.ts";
import type { Node } from "../parsing/tree/node.ts";

export class Notes {
  /** The attributes that have been passed since the last item. */
  attributes: Node[] = [];
  /** The `impl` block that each of its items stands in. */
  readonly implOf = new Map<number, Node>();
  /** The `impl` blocks that only tests compile. */
  readonly testImpls = new Set<number>();
  /** What each arm's `match` looks at. */
  readonly subjectOf = new Map<number, Expr>();
  /** The nameless local that holds the value of a block or arm. */
  readonly resultOf = new Map<number, number>();
  readonly writtenPaths = new Set<string>();
  /** How many macros the reader is inside. */
  macroDepth = 0;
  /** The `//!` comment of the file. */
  innerDoc?: CommentBlock;
}

const NOTES = new WeakMap<FactBuilder, Notes>();

export function notesOn(file: FactBuilder): Notes {
  if (!NOTES.has(file)) NOTES.set(file, new Notes());
  return NOTES.get(file)!;
}
