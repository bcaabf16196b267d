/** Which definitions a newcomer should hear of first. */

import { memoize, memoizeWeakly, sumBy } from "../base/collections.ts";
import { type CodeSymbol, type Graph, withMembers } from "../link/graph.ts";

/** Grows with the number of other files that refer to a definition or its members and, more slowly, with its size. */
export function prominenceOf(graph: Graph, symbol: CodeSymbol): number {
  return prominencesIn(graph)(symbol);
}

const prominencesIn = memoizeWeakly(({ callsTo, usesOf }: Graph) =>
  memoize((symbol: CodeSymbol) => {
    const users = new Set<string>();
    for (const used of withMembers([symbol])) {
      for (const { path } of [...callsTo(used), ...usesOf(used)]) if (path !== symbol.path) users.add(path);
    }
    return Math.sqrt(1 + users.size) * Math.log2(1 + bulkOf(symbol));
  })
);

/** Its lines, with those of members that stand outside it. */
function bulkOf(symbol: CodeSymbol): number {
  const apart = symbol.members.filter(({ path, start }) =>
    path !== symbol.path || start < symbol.start || start > symbol.end
  );
  return sumBy([symbol, ...apart], ({ start, end }) => end - start + 1);
}
