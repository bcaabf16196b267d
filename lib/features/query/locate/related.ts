/** What a file gains from the others: from tests, from the definitions that a task names, and from its neighbours. */

import { sortedBy } from "../../../base/order.ts";
import { folderOf, nameOf, withoutExtension } from "../../../base/paths.ts";
import type { Graph } from "../../../link/graph.ts";
import type { Corpus } from "./corpus.ts";
import { type Document, termKey } from "./document.ts";
import { add, type Query, raise, type Scores } from "./scoring.ts";

/** A file of this name stands for its folder. */
const ENTRY = /^(?:index|__init__|mod)$/;
const MOST_TESTS = 40;
const MOST_NAMES_FOLLOWED = 10;
const LEADERS = 5;

/** Tests describe behaviour in the words of a bug report, so a file takes on the match of the test named after it. */
export function fromTests(graph: Graph, text: Scores): Scores {
  const scores: Scores = new Map();
  const tests = sortedBy([...text].filter(([{ file }]) => file.role === "test"), ([, score]) => -score);
  const byStem = Map.groupBy([...text.keys()].filter(({ file }) => file.role === "source"), stemOf);
  for (const [test, score] of tests.slice(0, MOST_TESTS)) {
    const namesakes = byStem.get(stemOf(test)) ?? [];
    const isSubject = ({ file }: Document) =>
      namesakes.length === 1 || graph.filesReferredToIn(test.file.path).includes(file.path);
    for (const subject of namesakes.filter(isSubject)) raise(scores, subject, score);
  }
  return scores;
}

function stemOf({ file }: Document): string {
  const stem = withoutExtension(nameOf(file.path)).replace(/^test_|[._-](?:test|spec)$|Tests?$/g, "");
  return ENTRY.test(stem) ? nameOf(folderOf(file.path)) : stem;
}

/** The files that define the names of a task, and those that these definitions call or use. */
export function fromNames(graph: Graph, corpus: Corpus, names: Query): { definers: Scores; reached: Scores } {
  const definitions = [...names].flatMap(([name, weight]) => {
    const documents = [...corpus.holders(termKey("defined", name)).keys()].filter(({ file }) => file.role === "source");
    return documents.map((document) => ({ name, document, share: weight / documents.length }));
  });
  const definers: Scores = new Map(), reached: Scores = new Map();
  for (const { document, share } of definitions) add(definers, document, share);

  const followed = sortedBy(definitions, ({ share }) => -share).slice(0, MOST_NAMES_FOLLOWED);
  for (const [{ file }, own] of Map.groupBy(followed, ({ document }) => document)) {
    const targets = new Map(own.map(({ name }) => [name, new Set<string>()]));
    graph.visitReferences(file.path, (to, from) => {
      if (from && to.path !== file.path) targets.get(from.name)?.add(to.path);
    });
    for (const { name, share } of own) {
      const documents = [...targets.get(name)!].flatMap((path) => corpus.documentAt(path) ?? []);
      for (const document of documents) add(reached, document, share / Math.sqrt(documents.length));
    }
  }
  return { definers, reached };
}

/** A fault often lies beside the files that match best. `ranked` has those first. */
export function fromFolders(ranked: readonly Document[]): Scores {
  const scores: Scores = new Map();
  ranked.slice(0, LEADERS).forEach((leader, rank) => {
    const folder = folderOf(leader.file.path);
    for (const it of ranked) if (it !== leader && folderOf(it.file.path) === folder) add(scores, it, 1 / (rank + 1));
  });
  return scores;
}
