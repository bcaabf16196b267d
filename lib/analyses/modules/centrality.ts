/** Which files the rest of the code turns on. */

import { DirectedGraph } from "graphology";
import { centrality } from "graphology-metrics";
import { distinctBy } from "../../base/collections.ts";
import type { SnapshotFile } from "../../files/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Module } from "./types.ts";

/** Using much makes a file central too, though less than being used. Without this, leaf helpers would lead. */
const WEIGHT_OF_USING = 0.5;
const SIGNIFICANT_DIGITS = 6;

type Use = [user: string, used: string];

/** A score for each file of the modules: its PageRank among them, weighted by how much it defines. */
export function fileCentrality(codebase: Codebase, modules: readonly Module[]): Map<string, number> {
  const graph = new DirectedGraph<{ file: SnapshotFile }, { weight: number }>();
  for (const { files } of modules) files.forEach((file) => graph.addNode(nodeOf(file.path), { file }));
  if (graph.order === 0) return new Map();

  const link = (from: string, to: string, added: number) =>
    graph.updateEdge(from, to, ({ weight = 0 }) => ({ weight: weight + added }));
  const uses = [
    ...codebase.imports.map(({ from, to }): Use => [from, to]),
    // Files of one package do not import each other, and a barrel's importers use the files behind it.
    ...distinctBy([...codebase.calls, ...codebase.uses], ({ path, to }) => `${path}\0${to.path}`)
      .map(({ path, to }): Use => [path, to.path]),
  ];
  for (const [user, used] of uses.map((use) => use.map(nodeOf))) {
    if (user === used || !graph.hasNode(user) || !graph.hasNode(used)) continue;
    link(user, used, 1);
    link(used, user, WEIGHT_OF_USING);
  }

  const ranks = centrality.pagerank(graph, { getEdgeWeight: "weight" });
  return new Map(graph.mapNodes((node, { file }) => {
    const score = ranks[node] * Math.log2(2 + codebase.symbolsIn(file.path).length);
    return [file.path, Number(score.toPrecision(SIGNIFICANT_DIGITS))];
  }));
}

/** Ranks come back as an object's keys, where a file named `__proto__` would be lost. */
function nodeOf(path: string): string {
  return `/${path}`;
}
