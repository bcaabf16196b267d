import { distinctBy } from "../../base/collections.ts";
import type { Graph, Use } from "../../link/graph.ts";

/** In the exported graph, a definition's first use of a target stands for its others of that kind. */
export function firstUses({ uses }: Graph): Use[] {
  return distinctBy(
    uses.filter(({ from, to }) => from !== to),
    ({ path, from, kind, to }) => `${from?.id ?? path}\n${kind}\n${to.id}`,
  );
}
