/** Which files the rest of the code turns on. */

import { DirectedGraph } from "graphology";
import { centrality } from "graphology-metrics";
import type { SnapshotFile } from "../../files/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Module } from "./types.ts";

/** Using much makes a file central too, though less than being used. Without this, leaf helpers would lead. */
const WEIGHT_OF_USING = 0.5;
const SIGNIFICANT_DIGITS = 6;

/** A score for each file of the modules: its PageRank among them, weighted by how much it defines. */
export function fileCentrality(codebase: Codebase, modules: readonly Module[]): Map<string, number> {
  const graph = new DirectedGraph<{ file: SnapshotFile }, { weight: number }>();
  for (const { files } of modules) files.forEach((file) => graph.addNode(nodeOf(file.path), { file }));
  if (graph.order === 0) return new Map();

  for (const [user, weights] of weightsBetween(codebase, modules)) {
    for (const [used, weight] of weights) graph.addEdge(nodeOf(user), nodeOf(used), { weight });
  }

  const ranks = centrality.pagerank(graph, { getEdgeWeight: "weight" });
  return new Map(graph.mapNodes((node, { file }) => {
    const score = ranks[node] * Math.log2(2 + codebase.symbolsIn(file.path).length);
    return [file.path, Number(score.toPrecision(SIGNIFICANT_DIGITS))];
  }));
}

/** For each file, how much of its rank it passes to each other file. */
function weightsBetween(codebase: Codebase, modules: readonly Module[]): Map<string, Map<string, number>> {
  const weights = new Map(modules.flatMap(({ files }) => files).map(({ path }) => [path, new Map<string, number>()]));
  for (const [user, own] of weights) {
    // Files of one package do not import each other, and a barrel's importers use the files behind it.
    for (const used of [...codebase.importsFrom(user).map(({ to }) => to), ...codebase.filesReferredToIn(user)]) {
      const back = weights.get(used);
      if (!back || used === user) continue;
      own.set(used, (own.get(used) ?? 0) + 1);
      back.set(user, (back.get(user) ?? 0) + WEIGHT_OF_USING);
    }
  }
  return weights;
}

/** Ranks come back as an object's keys, where a file named `__proto__` would be lost. */
function nodeOf(path: string): string {
  return `/${path}`;
}
