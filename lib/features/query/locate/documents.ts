/** The files of a codebase as documents to search, field by field. */

import { countBy, memoize, memoizeWeakly, sumBy } from "../../../base/collections.ts";
import { withoutExtension } from "../../../base/paths.ts";
import type { FileSummary } from "../../../facts/types.ts";
import { isProductCode, type SnapshotFile } from "../../../files/types.ts";
import type { Graph } from "../../../link/graph.ts";
import { forEachTerm, termsOf } from "./terms.ts";

/** The terms of one field of one document. */
export interface Field {
  length: number;
  count(term: string): number;
}

export interface Document {
  file: SnapshotFile;
  text: Field & { linesWith(term: string): readonly number[] };
  /** The names that it defines. */
  names: Field;
  path: Field;
}

export type FieldName = Exclude<keyof Document, "file">;

export interface Corpus {
  documents: Document[];
  /** How much a term tells product files apart, by one field. */
  rarity(field: FieldName, term: string): number;
  meanLength(field: FieldName): number;
}

/** A file's facts live as long as its content stays the same, so a server indexes each version once. */
const documents = new WeakMap<FileSummary, Document>();

export const corpusOf = memoizeWeakly((codebase: Graph): Corpus => {
  const searchable = [...codebase.snapshot.files.values()].filter(({ path, isCode, role, purpose }) =>
    codebase.facts.has(path) && (isCode || (role === "config" && purpose !== "lockfile"))
  );
  const all = searchable.map((file) => {
    const facts = codebase.facts.get(file.path)!;
    if (!documents.has(facts)) documents.set(facts, documentOf(file, codebase));
    return documents.get(facts)!;
  });
  const product = all.filter(({ file }) => isProductCode(file));
  const sample = product.length > 0 ? product : all;
  return {
    documents: all,
    rarity(field, term) {
      const holders = sumBy(sample, (document) => document[field].count(term) > 0 ? 1 : 0);
      return Math.log(1 + (sample.length - holders + 0.5) / (holders + 0.5));
    },
    meanLength: memoize((field) => sumBy(sample, (document) => document[field].length) / sample.length || 1),
  };
});

function documentOf(file: SnapshotFile, codebase: Graph): Document {
  return {
    file,
    text: textField(codebase.snapshot.text(file.path) ?? ""),
    names: fieldOf(codebase.symbolsIn(file.path).flatMap(({ name }) => termsOf(name))),
    path: fieldOf(termsOf(withoutExtension(file.path).replaceAll("-", "_"))),
  };
}

function fieldOf(terms: readonly string[]): Field {
  const counts = countBy(terms, (term) => term);
  return { length: terms.length, count: (term) => counts.get(term) ?? 0 };
}

function textField(text: string): Document["text"] {
  const lines = new Map<string, number[]>();
  let length = 0;
  forEachTerm(text, (term, line) => {
    length++;
    const known = lines.get(term);
    if (known) known.push(line);
    else lines.set(term, [line]);
  });
  return { length, count: (term) => lines.get(term)?.length ?? 0, linesWith: (term) => lines.get(term) ?? [] };
}
