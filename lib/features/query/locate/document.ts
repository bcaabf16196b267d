/**
 * One file as a document to search, field by field. Its terms are indexed once for each version of the file, by their
 * hashes. A weak password can be guessed from its hash, so the lines that hold a secret are left out of the index,
 * and are read again when the document is opened.
 */

import type { Span } from "../../../base/cite.ts";
import { withoutExtension } from "../../../base/paths.ts";
import { fromJsonBytes, joinSections, splitSections, toJsonBytes } from "../../../base/sections.ts";
import type { SnapshotFile } from "../../../files/types.ts";
import type { Graph } from "../../../link/graph.ts";
import { type Key, keyOf } from "../../../link/reads.ts";
import { packPostings, Postings } from "./postings.ts";
import { forEachTerm } from "./terms.ts";

/** `names` has the terms of the names that the file defines, and `defined` those names as they are spelled. */
export type FieldName = "text" | "names" | "defined" | "path";

/** Stands for one term in one field. */
export const termKey: (field: FieldName, term: string) => Key = keyOf;

interface Header {
  /** The number of terms in each field. */
  lengths: Record<FieldName, number>;
  secretLines: number[];
}

export function indexOf({ path }: SnapshotFile, graph: Graph): Uint8Array {
  const secretLines = new Set(graph.facts.get(path)!.secrets.flatMap(linesIn));
  const symbols = graph.symbolsIn(path);
  const fields = {
    text: graph.snapshot.text(path) ?? "",
    names: symbols.map(({ name }) => name).join(" "),
    path: withoutExtension(path).replaceAll("-", "_"),
  };
  const lengths = { text: 0, names: 0, defined: symbols.length, path: 0 };
  const postings = new Map<Key, number[]>();
  for (const { name, kind, isLocal } of symbols) {
    if (!isLocal && kind !== "field") post(postings, termKey("defined", name), 0);
  }
  // Only the text has lines. It comes last, so that they ascend even where the keys of two fields collide.
  for (const field of ["names", "path", "text"] as const) {
    forEachTerm(fields[field], (term, line) => {
      lengths[field]++;
      if (field !== "text") post(postings, termKey(field, term), 0);
      else if (!secretLines.has(line)) post(postings, termKey(field, term), line);
    });
  }
  return joinSections([
    packPostings(postings),
    toJsonBytes({ lengths, secretLines: [...secretLines] } satisfies Header),
  ]);
}

export class Document {
  readonly lengths: Header["lengths"];
  readonly #indexed: Postings;
  readonly #unindexed = new Map<Key, number[]>();

  /** `index` is what `indexOf` made of the file. */
  constructor(readonly file: SnapshotFile, index: Uint8Array, { snapshot }: Graph) {
    const [postings, header] = splitSections(index);
    const { lengths, secretLines } = fromJsonBytes<Header>(header);
    this.lengths = lengths;
    this.#indexed = new Postings(postings);
    const lines = secretLines.length > 0 ? snapshot.text(file.path)?.split("\n") : undefined;
    for (const line of secretLines) {
      forEachTerm(lines?.[line - 1] ?? "", (term) => post(this.#unindexed, termKey("text", term), line));
    }
  }

  count(key: Key): number {
    return this.#indexed.count(key) + (this.#unindexed.get(key)?.length ?? 0);
  }

  /** In order, and once for each time that the term stands on the line. */
  linesWith(key: Key): number[] {
    const indexed = this.#indexed.linesWith(key), others = this.#unindexed.get(key);
    return others ? [...indexed, ...others].sort((a, b) => a - b) : indexed;
  }
}

function post(postings: Map<Key, number[]>, key: Key, line: number): void {
  const lines = postings.get(key);
  if (lines) lines.push(line);
  else postings.set(key, [line]);
}

function linesIn({ start, end }: Span): number[] {
  return Array.from({ length: end - start + 1 }, (_, index) => start + index);
}
