/** The files of a codebase that can be searched, and what they have in common. */

import { memoize, memoizeRecent, sumBy } from "../../../base/collections.ts";
import { isProductCode } from "../../../files/types.ts";
import type { Graph } from "../../../link/graph.ts";
import type { Key } from "../../../link/reads.ts";
import type { QueryCache } from "../query_cache.ts";
import { Document, type FieldName, indexOf } from "./document.ts";

export interface Corpus {
  documents: Document[];
  /** The documents that have a term, each with how often. */
  holders(key: Key): ReadonlyMap<Document, number>;
  documentAt(path: string): Document | undefined;
  /** How much a term tells product files apart. */
  rarity(key: Key): number;
  meanLength(field: FieldName): number;
}

const MOST_REMEMBERED = 2000;

/** A server has the same graph until a file changes. */
const corpora = new WeakMap<Graph, Corpus>();

export function corpusOf(graph: Graph, cache: QueryCache): Corpus {
  if (!corpora.has(graph)) corpora.set(graph, openCorpus(graph, cache));
  return corpora.get(graph)!;
}

function openCorpus(graph: Graph, cache: QueryCache): Corpus {
  const files = [...graph.snapshot.files.values()].filter(({ path, isCode, role, purpose }) =>
    graph.facts.has(path) && (isCode || (role === "config" && purpose !== "lockfile"))
  );
  const documents = cache.ofEachFile("terms", files, (file) => indexOf(file, graph))
    .map((index, position) => new Document(files[position], index, graph));
  const product = documents.filter(({ file }) => isProductCode(file));
  const sample = product.length > 0 ? product : documents;
  const byPath = new Map(documents.map((document) => [document.file.path, document]));
  const holders = memoizeRecent((key: Key) => {
    const counts = new Map<Document, number>();
    for (const document of documents) {
      const count = document.count(key);
      if (count > 0) counts.set(document, count);
    }
    return counts;
  }, MOST_REMEMBERED);
  return {
    documents,
    holders,
    documentAt: (path) => byPath.get(path),
    rarity(key) {
      const count = sumBy(holders(key).keys(), ({ file }) => sample === documents || isProductCode(file) ? 1 : 0);
      return Math.log(1 + (sample.length - count + 0.5) / (count + 0.5));
    },
    meanLength: memoize((field) => sumBy(sample, ({ lengths }) => lengths[field]) / sample.length || 1),
  };
}
