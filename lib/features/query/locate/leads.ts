/** The places in the code that a task points at: by a frame, a path, a message, a flag or a URL. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { memoize, memoizeWeakly } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { isProductCode } from "../../../files/types.ts";
import type { Graph } from "../../../link/graph.ts";
import { routesAt } from "../application_targets.ts";
import type { Corpus } from "./corpus.ts";
import { termKey } from "./document.ts";
import { FileFinder } from "./file_finder.ts";
import type { Frame } from "./frames.ts";
import { type Place, sourcesOfMessage } from "./messages.ts";
import type { Task } from "./task.ts";
import { termsOf } from "./terms.ts";

export interface Lead {
  kind: "frame" | "mention" | "message" | "flag" | "route";
  path: string;
  line?: number;
  /** At most 1. It is less for an outer frame, and where several places fit. */
  strength: number;
}

type Spot = Pick<Lead, "path" | "line">;

const MOST_FLAGS = 20;
const MOST_FILES_WITH_FLAG = 20;

const finderOf = memoizeWeakly(({ documents }: Corpus) => new FileFinder(documents.map(({ file }) => file.path)));

/** URLs lead somewhere only in a codebase that has been analysed. */
export function leadsOf(graph: Graph | Codebase, corpus: Corpus, task: Task): Lead[] {
  const finder = finderOf(corpus);
  const linesOf = memoize((path: string) => graph.snapshot.text(path)?.split("\n") ?? []);
  const frames = task.frames.map((frame) => finder.filesAt(frame.path).map((path) => spotOf(graph, path, frame)))
    .filter((spots) => spots.length > 0);
  return [
    ...frames.flatMap((spots, depth) => shared("frame", spots, 1 / Math.sqrt(depth + 1))),
    ...task.paths.flatMap((path) => shared("mention", finder.filesAt(path).map((path) => ({ path })))),
    ...task.messages.flatMap((message) => shared("message", sourcesOfMessage(corpus, message, linesOf))),
    ...task.flags.slice(0, MOST_FLAGS).flatMap((flag) => shared("flag", declarationsOf(corpus, flag, linesOf))),
    ...task.urls.flatMap((url) => shared("route", "routes" in graph ? handlersOf(graph, url) : [])),
  ];
}

function shared(kind: Lead["kind"], spots: readonly Spot[], strength = 1): Lead[] {
  const files = new Set(spots.map(({ path }) => path)).size;
  return spots.map(({ path, line }) => ({ kind, path, line, strength: strength / files }));
}

/** The trace may be of another version, so the function's name counts for more than the line. */
function spotOf(graph: Graph, path: string, { name, line = 0 }: Frame): Spot {
  const named = graph.symbolsIn(path).filter((symbol) => symbol.name === name);
  const [nearest] = sortedBy(named, ({ start, end }) => Math.max(start - line, line - end));
  return { path, line: nearest && (line < nearest.start || line > nearest.end) ? nearest.start : line || undefined };
}

/** The lines of product code that have a flag as a string of its own. */
function declarationsOf(corpus: Corpus, flag: string, linesOf: (path: string) => string[]): Place[] {
  const keys = termsOf(flag).map((term) => termKey("text", term));
  if (keys.length === 0) return [];
  const literal = new RegExp(`["'\`]-{0,2}${flag}["'\`=]|["'\`](?:-\\w, )?--${flag} [<[]`);
  const candidates = [...corpus.holders(keys[0]).keys()].filter(({ file }) => isProductCode(file)).map((document) => {
    const lines = keys.map((key) => new Set(document.linesWith(key))).reduce((a, b) => a.intersection(b));
    return { path: document.file.path, lines: [...lines] };
  }).filter(({ lines }) => lines.length > 0);
  return sortedBy(candidates, ({ lines }) => -lines.length).slice(0, MOST_FILES_WITH_FLAG).flatMap(({ path, lines }) =>
    lines.filter((line) => literal.test(linesOf(path)[line - 1] ?? "")).map((line) => ({ path, line }))
  );
}

function handlersOf(codebase: Codebase, url: string): Place[] {
  return routesAt(codebase, url).map(({ handler, cite }) => handler?.symbol ?? cite)
    .map(({ path, start }) => ({ path, line: start }));
}
