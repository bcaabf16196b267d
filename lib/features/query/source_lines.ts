/** Source text that is fit to show: secrets redacted, and instructions to an agent withheld. */

import type { Span } from "../../base/cite.ts";
import { clip } from "../../base/text.ts";
import { shownLines } from "../../guard/source.ts";
import type { Graph } from "../../link/graph.ts";

const LONGEST_LINE = 200;

/** The lines of `span`. */
export function sourceLines({ snapshot, facts }: Graph, path: string, span: Span): string[] {
  const text = snapshot.text(path);
  const known = facts.get(path);
  if (text === undefined || !known) return [];
  return shownLines(text, path, known.injections, span).map((line) => clip(line, LONGEST_LINE));
}
