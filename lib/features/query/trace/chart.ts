/** A trace as a Mermaid flowchart. */

import { distinctBy } from "../../../base/collections.ts";
import { write } from "../../export/mermaid.ts";
import type { TraceAnswer } from "../answers.ts";

export function chartOf({ from, paths }: TraceAnswer): string[] {
  const sinks = new Map(paths.items.map(({ hops, end }) => [hops.at(-1)!.id, end]));
  const hops = paths.items.flatMap(({ hops }) => hops);
  const nodes = [...new Set([...hops.length > 0 ? [] : [from], ...hops.map(({ id }) => id)])].map((id) => {
    const sink = sinks.get(id), isRoute = hops.some((hop) => hop.id === id && hop.kind === "request") && !sink;
    const label = sink?.sort === "table" ? sink.name : id.replace(/^.*::(?!default$)/, "");
    return { id, label, kind: sink?.sort === "table" ? "model" : isRoute ? "route" : "function" };
  });
  const edges = paths.items.flatMap(({ hops }) =>
    hops.slice(1).map(({ id, kind, confidence }, index) => ({
      from: hops[index].id,
      to: id,
      kind,
      confidence,
      weight: 1,
    }))
  );
  return write({ level: "symbol", nodes, edges: distinctBy(edges, ({ from, to }) => `${from}\n${to}`) });
}
