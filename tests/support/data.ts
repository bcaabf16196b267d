/** What the tests of tables and models share. */

import type { Codebase } from "../../lib/analyses/codebase.ts";
import { sortedSet } from "../../lib/base/order.ts";

/** `3 write Boat Boat.name`: the reads, and then the writes, of each line of each file in turn. */
export function accessLines({ facts, usesIn }: Codebase, paths = [...facts.keys()]): string[] {
  return paths.flatMap((path) => {
    const accesses = usesIn(path).filter(({ kind }) => kind === "read" || kind === "write")
      .sort((a, b) => a.line - b.line || a.kind.length - b.kind.length);
    return [...Map.groupBy(accesses, ({ line, kind }) => `${line} ${kind}`)]
      .map(([place, uses]) => [place, ...sortedSet(uses.map(({ to }) => to.qualifiedName))].join(" "));
  });
}
