/** Which definitions a newcomer should hear of first. */

import { memoizeWeakly, sumBy } from "../base/collections.ts";
import type { CodeSymbol, Graph } from "./types.ts";

const usersIn = memoizeWeakly(usersOfEach);

/** Grows with the number of other files that refer to a definition or its members and, more slowly, with its size. */
export function prominenceOf(codebase: Graph, symbol: CodeSymbol): number {
  const users = usersIn(codebase).get(symbol)?.size ?? 0;
  return Math.sqrt(1 + users) * Math.log2(1 + bulkOf(symbol));
}

function usersOfEach({ calls, uses }: Graph): Map<CodeSymbol, Set<string>> {
  const users = new Map<CodeSymbol, Set<string>>();
  for (const { path, to } of [...calls, ...uses]) {
    for (let used: CodeSymbol | undefined = to; used; used = used.owner) {
      if (used.path !== path) users.set(used, (users.get(used) ?? new Set<string>()).add(path));
    }
  }
  return users;
}

/** Its lines, with those of members that stand outside it. */
function bulkOf(symbol: CodeSymbol): number {
  const apart = symbol.members.filter(({ path, start }) =>
    path !== symbol.path || start < symbol.start || start > symbol.end
  );
  return sumBy([symbol, ...apart], ({ start, end }) => end - start + 1);
}
