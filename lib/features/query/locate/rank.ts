/** Ranks files, and the definitions in them, by a weighted sum of the evidence for each. */

import { sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { isProductCode } from "../../../files/types.ts";
import { isCallableKind } from "../../../languages/facts.ts";
import type { Graph } from "../../../link/graph.ts";
import type { Corpus } from "./corpus.ts";
import { type DefinitionMatch, matchDefinitions, type RankedDefinition } from "./definitions.ts";
import type { Document } from "./document.ts";
import { type Lead, leadsOf } from "./leads.ts";
import { type Queries, queriesOf } from "./query.ts";
import { fromFolders, fromNames, fromTests } from "./related.ts";
import { bestPassage, bm25, raise, type Scores, weigh } from "./scoring.ts";
import { standingOf } from "./standing.ts";
import type { Task } from "./task.ts";
import { DEFINITION_WEIGHTS, FILE_WEIGHTS } from "./weights.ts";

type Evidence<Weights> = Partial<Record<keyof Weights, number>>;

interface Candidate {
  document: Document;
  evidence: Evidence<typeof FILE_WEIGHTS>;
}

export interface RankedFile extends Candidate {
  score: number;
  /** The likeliest first. Only the files of the shortlist have any. */
  definitions: RankedDefinition[];
}

/** Passages and definitions are the costly evidence, so only this many files are searched for them. */
const SHORTLIST = 30;
const BEST_DEFINITIONS = 3;
/** How far a test or an example may outdo the best match in product code. */
const MOST_RELATIVE = 1.5;

/** The files that match the task at all, the likeliest first. */
export function rankFiles(graph: Graph, corpus: Corpus, task: Task): RankedFile[] {
  const queries = queriesOf(task), leads = leadsOf(graph, corpus, task);
  const candidates = sortedBy(candidatesFor(graph, corpus, task, queries, leads), (it) => -promiseOf(it));
  const shortlist = candidates.slice(0, SHORTLIST).map(({ document }) => document);

  const terms = weigh(corpus, "text", queries.text);
  const matches = new Map(shortlist.map((it) => [it, matchDefinitions(graph, it, terms, leads)]));
  const passages = relative(new Map(shortlist.map((it) => [it, bestPassage(it, terms)])));
  const definitions = relative(new Map(shortlist.map((it) => [it, worthOfBest(matches.get(it)!)])));
  const folders = fromFolders(shortlist);
  for (const { document, evidence } of candidates.slice(0, SHORTLIST)) {
    evidence.passage = passages.get(document);
    evidence.definitions = definitions.get(document);
    evidence.folder = folders.get(document);
    evidence.fanOut = Math.log1p(graph.filesReferredToIn(document.file.path).length);
  }

  const all = [...matches.values()].flat();
  const [bestText, bestName] = (["text", "name"] as const).map((key) => greatest(all.map((it) => it[key])));
  return ranked(candidates).map((file) => {
    const definitions = (matches.get(file.document) ?? []).map(({ symbol, lines, text, name, lead }) => {
      const evidence = {
        file: file.score,
        text: text / bestText,
        name: name / bestName,
        named: queries.names.get(symbol.name),
        lead,
        isCallable: Number(isCallableKind(symbol.kind)),
      };
      return { symbol, lines, evidence, score: weighed(DEFINITION_WEIGHTS, evidence) };
    });
    return { ...file, definitions: sortedBy(definitions, ({ score }) => -score, ({ symbol }) => symbol.start) };
  });
}

/** The files that have a term of the task, or that it leads to, with the evidence that the index alone gives. */
function candidatesFor(
  graph: Graph,
  corpus: Corpus,
  task: Task,
  queries: Queries,
  leads: readonly Lead[],
): Candidate[] {
  const text = relative(bm25(corpus, "text", queries.text));
  const names = relative(bm25(corpus, "names", queries.text));
  const path = relative(bm25(corpus, "path", queries.path));
  const area = relative(bm25(corpus, "path", queries.area));
  const { definers, reached } = fromNames(graph, corpus, queries.names);
  const tested = fromTests(graph, text);
  const leadsTo = Map.groupBy(leads, (lead) => lead.path);

  return corpus.documents.filter((it) => text.has(it) || path.has(it) || reached.has(it) || leadsTo.has(it.file.path))
    .map((document) => {
      const { file } = document, standing = standingOf(corpus, document), strongest = new Map<Lead["kind"], number>();
      for (const { kind, strength } of leadsTo.get(file.path) ?? []) raise(strongest, kind, strength);
      const evidence = {
        ...Object.fromEntries(strongest),
        text: text.get(document),
        names: names.get(document),
        path: path.get(document),
        area: area.get(document),
        defines: Math.log1p(definers.get(document) ?? 0),
        reached: Math.log1p(reached.get(document) ?? 0),
        // A file is not marked down for having no test.
        tested: Math.max(tested.get(document) ?? 0, (text.get(document) ?? 0) / 2),
        size: Math.log1p(file.lines),
        isDeclarations: Number(standing === "declarations"),
        isAside: Number(standing === "aside"),
        isTest: Number(standing === "test" && !task.isAboutTests),
      };
      return { document, evidence };
    });
}

/** The score that a file may expect: its text stands in for the costly evidence. */
function promiseOf({ evidence }: Candidate): number {
  return weighed(FILE_WEIGHTS, { ...evidence, passage: evidence.text, definitions: evidence.text });
}

function ranked(candidates: readonly Candidate[]): (Candidate & { score: number })[] {
  return sortedBy(
    candidates.map((it) => ({ ...it, score: weighed(FILE_WEIGHTS, it.evidence) })),
    ({ score }) => -score,
  );
}

function weighed(weights: Record<string, number>, evidence: Record<string, number | undefined>): number {
  return sumBy(Object.keys(weights), (kind) => weights[kind] * (evidence[kind] ?? 0));
}

/** As shares of the best score in product code, so that a long task weighs no more than a short one. */
function relative(scores: Scores): Scores {
  const unit = greatest(Array.from(scores, ([{ file }, score]) => isProductCode(file) ? score : score / MOST_RELATIVE));
  return new Map(Array.from(scores, ([document, score]) => [document, score / unit]));
}

/** Never 0, so that it can divide. */
function greatest(values: readonly number[]): number {
  return values.reduce((a, b) => Math.max(a, b), Number.EPSILON);
}

function worthOfBest(matches: readonly DefinitionMatch[]): number {
  const worths = matches.map(({ text, name }) => text + name).sort((a, b) => b - a);
  return sumBy(worths.slice(0, BEST_DEFINITIONS), (worth) => worth);
}
