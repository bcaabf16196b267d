/** Which definitions a newcomer should hear of first. */

import { memoize, memoizeWeakly, sumBy } from "../base/collections.ts";
import { type CodeSymbol, type Graph, withMembers } from "../link/graph.ts";

/** Grows with the number of other files that refer to a definition or its members and, more slowly, with its size. */
export function prominenceOf(graph: Graph, symbol: CodeSymbol): number {
  return prominencesIn(graph)(symbol);
}

/** The same for a caller that ranks most of the codebase, which is cheaper from one pass over all files. */
export function prominenceInBulk(graph: Graph, symbol: CodeSymbol): number {
  return bulkProminencesIn(graph)(symbol);
}

const prominencesIn = memoizeWeakly(({ callsTo, usesOf }: Graph) =>
  prominenceBy((symbol) => [...callsTo(symbol), ...usesOf(symbol)].map(({ path }) => path))
);

const bulkProminencesIn = memoizeWeakly(({ facts, targetsIn }: Graph) => {
  const users = new Map<CodeSymbol, string[]>();
  for (const path of facts.keys()) {
    for (const target of targetsIn(path)) {
      if (!users.get(target)?.push(path)) users.set(target, [path]);
    }
  }
  return prominenceBy((symbol) => users.get(symbol) ?? []);
});

function prominenceBy(usersOf: (symbol: CodeSymbol) => readonly string[]): (symbol: CodeSymbol) => number {
  return memoize((symbol) => {
    const users = new Set(usersOf(symbol));
    if (symbol.members.length > 0) {
      for (const member of withMembers(symbol.members)) for (const path of usersOf(member)) users.add(path);
    }
    users.delete(symbol.path);
    return Math.sqrt(1 + users.size) * Math.log2(1 + linesOf(symbol));
  });
}

/** Its lines, with those of members that stand outside it. */
function linesOf(symbol: CodeSymbol): number {
  const isApart = ({ path, start }: CodeSymbol) => path !== symbol.path || start < symbol.start || start > symbol.end;
  return sumBy(symbol.members, (it) => isApart(it) ? it.end - it.start + 1 : 0) + symbol.end - symbol.start + 1;
}
