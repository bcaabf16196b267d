/** The imports between modules, and the layers and cycles that they form. */

import { DirectedGraph } from "graphology";
import { topologicalGenerations } from "graphology-dag";
import { citeLine } from "../../base/cite.ts";
import { sortedBy } from "../../base/order.ts";
import type { ImportEdge } from "../../link/graph.ts";
import { stronglyConnected } from "./components.ts";
import type { Binding, Module, ModuleEdge } from "./types.ts";

/** From the strongest to the weakest. */
const BINDINGS: readonly Binding[] = ["load", "deferred", "type-only"];

/** Modules that all import each other, directly or not. */
export interface Cycle {
  modules: Module[];
  /** The weakest kind of import that it takes to close the cycle. */
  binding: Binding;
  /** Of the edges that bind so, the one with the fewest imports. */
  thinnest: ModuleEdge;
}

function bindingOf({ typeOnly, deferred }: ImportEdge): Binding {
  return typeOnly ? "type-only" : deferred ? "deferred" : "load";
}

/** Gathers the imports that cross from one module into another. */
export function moduleEdges(
  imports: readonly ImportEdge[],
  moduleOf: (path: string) => Module | undefined,
): ModuleEdge[] {
  const crossings = imports.flatMap((edge) => {
    const from = moduleOf(edge.from), to = moduleOf(edge.to);
    return from && to && from !== to && !edge.isTest
      ? [{ from, to, binding: bindingOf(edge), cite: citeLine(edge.from, edge.line) }]
      : [];
  });
  const edges = Map.groupBy(crossings, ({ from, to }) => `${from.id}/${to.id}`).values().map((all) => ({
    ...sortedBy(all, ({ binding }) => BINDINGS.indexOf(binding))[0],
    imports: all.length,
  }));
  return sortedBy(edges, ({ from }) => from.id, ({ to }) => to.id);
}

/** From the bottom up: at load time a module imports only lower layers, and modules that it forms a cycle with. */
export function layersOf(modules: readonly Module[], edges: readonly ModuleEdge[]): Module[][] {
  const loaded = edges.filter(({ binding }) => binding === "load");
  const components = componentsOf(modules, loaded);
  const componentOf = new Map(components.flatMap((members, i) => members.map((module) => [module, i] as const)));
  const condensed = new DirectedGraph();
  components.forEach((_, i) => condensed.addNode(i));
  for (const edge of loaded) {
    const from = componentOf.get(edge.from), to = componentOf.get(edge.to);
    if (from !== undefined && to !== undefined && from !== to) condensed.mergeEdge(to, from);
  }
  return topologicalGenerations(condensed).map((layer) =>
    sortedBy(layer.flatMap((i) => components[Number(i)]), ({ id }) => id)
  );
}

/** Cycles at load time, then those that only deferred imports close, then those that only imports of types close. */
export function cyclesOf(modules: readonly Module[], edges: readonly ModuleEdge[]): Cycle[] {
  const known = new Set<string>();
  const cycles: Cycle[] = [];
  BINDINGS.forEach((binding, strength) => {
    const binds = edges.filter((edge) => BINDINGS.indexOf(edge.binding) <= strength);
    const closing = Map.groupBy(binds.filter((edge) => edge.binding === binding), ({ from }) => from);
    for (const members of componentsOf(modules, binds)) {
      const key = members.map(({ id }) => id).join("/");
      if (members.length === 1 || known.has(key)) continue;
      known.add(key);
      const inside = new Set(members);
      const candidates = members.flatMap((module) => closing.get(module) ?? []).filter(({ to }) => inside.has(to));
      cycles.push({ modules: members, binding, thinnest: sortedBy(candidates, ({ imports }) => imports)[0] });
    }
  });
  return cycles;
}

function componentsOf(modules: readonly Module[], edges: readonly ModuleEdge[]): Module[][] {
  const imported = new Map(modules.map((module) => [module, [] as Module[]]));
  for (const { from, to } of edges) if (imported.has(to)) imported.get(from)?.push(to);
  const components = stronglyConnected(modules, (module) => imported.get(module)!);
  return sortedBy(components.map((members) => sortedBy(members, ({ id }) => id)), ([first]) => first.id);
}
