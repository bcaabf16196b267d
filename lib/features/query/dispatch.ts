/** Which references to an overridden member can reach its override when the program runs. */

import { memoize } from "../../base/collections.ts";
import { isCallableKind } from "../../languages/facts.ts";
import type { CodeSymbol, Graph, Reference } from "../../link/graph.ts";
import { overriddenBy } from "./lookup.ts";

/** Those of the references to what `override` stands in for whose receiver can be of its type. */
export function dispatchedTo<Found extends Reference>(
  graph: Graph,
  override: CodeSymbol,
  referencesTo: (symbol: CodeSymbol) => readonly Found[],
): Found[] {
  const { owner } = override;
  const canReceive = memoize((receiver: CodeSymbol) => {
    const subtypes = subtypesOf(graph, receiver);
    // A class with several bases joins a receiver to a type that it does not derive from.
    return !owner || subtypes.has(owner) || !subtypes.isDisjointFrom(subtypesOf(graph, owner));
  });
  // To fill a pointer is no use of what it held before.
  const replaces = (it: Found) => isCallableKind(override.kind) && "kind" in it && it.kind === "write";
  return overriddenBy(graph, override).flatMap((base) => referencesTo(base))
    .filter((it) => !it.isBound && !replaces(it) && (!it.through || canReceive(it.through)));
}

/** A type and all that derive from it. */
function subtypesOf({ relationsTo }: Graph, type: CodeSymbol): Set<CodeSymbol> {
  const all = new Set([type]);
  for (const it of all) for (const { from } of relationsTo(it)) all.add(from);
  return all;
}
