/** The linked graph of the last analysis, so that a question about unchanged files needs no facts and no linker. */

import type { AnalysisOptions, AnalysisPorts } from "../analyse.ts";
import type { Graph } from "../codebase/types.ts";
import type { Clock, Repository } from "../ports.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { packGraph, unpackGraph } from "./packed_graph.ts";
import { digestOf, Snapshots } from "./snapshots.ts";
import type { SealedStore } from "./store.ts";

const NAME = "graph";

/** The graph of the files as they are now: from the store, or else analysed and left there. */
export async function currentGraph(
  repository: Repository,
  options: AnalysisOptions,
  ports: AnalysisPorts & { store: SealedStore; clock: Clock },
): Promise<Graph> {
  const { store, clock } = ports;
  const snapshots = new Snapshots(store, options.selection, clock);
  const snapshot = await snapshots.current(repository);
  snapshots.save();
  const packed = store.readBytes(NAME, keyOf(snapshot, options));
  if (packed) return unpackGraph(packed, snapshot);

  const { analyseFor } = await import("./repeatable.ts");
  const keep = (graph: Graph) => graph;
  const { result: codebase, isRepeatable } = await analyseFor(
    { extract: keep, finish: keep },
    { snapshot, repository },
    options,
    ports,
  );
  if (isRepeatable()) keepGraph(store, codebase, options);
  return codebase;
}

/** Leaves `graph` for later questions. */
export function keepGraph(store: SealedStore, graph: Graph, options: AnalysisOptions): void {
  store.offerBytes(NAME, packGraph(graph), keyOf(graph.snapshot, options));
}

function keyOf(snapshot: Snapshot, { largeFile }: AnalysisOptions): string {
  return `${digestOf(snapshot)} ${largeFile}`;
}
