/** `callees`: what the target calls and uses, and the calls in it that stayed unresolved. */

import type { Cite } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { type Graph, type Reference, type UnresolvedCall, withMembers } from "../../link/graph.ts";
import { limit, type Site, type SitesAnswer } from "./answers.ts";
import { remoteness } from "./lookup.ts";
import { citeOf, type Edge, inOrder } from "./sites.ts";
import type { Target } from "./targets.ts";

/** Without a limit, uses and unresolved calls are an aside, though uses get the room that calls leave. */
const USUAL = { calls: 20, aside: 5 };

/** What the target, with its members, calls or uses. For a file or folder, only outside it. */
export function callees(codebase: Graph, target: Target, most?: number): SitesAnswer {
  const { callsIn, usesIn, unresolvedIn } = codebase;
  const own = new Set(target.files.map(({ path }) => path));
  const symbols = withMembers(target.symbols);
  const inline = target.routes?.flatMap(({ handler }) => handler && !handler.symbol ? handler.cite : []) ?? [];
  const holds = (cites: readonly Cite[], { path, line }: Pick<Reference, "path" | "line">) =>
    cites.some((it) => it.path === path && it.start <= line && line <= it.end);
  const paths = own.size > 0 ? [...own] : [...new Set([...symbols, ...inline].map(({ path }) => path))];
  const sources = new Set(symbols);
  const goesOut = (it: Reference) => own.size > 0 ? !own.has(it.to.path) : sources.has(it.from!) || holds(inline, it);
  const isInside = (it: UnresolvedCall) => own.size > 0 || holds(symbols, it) || holds(inline, it);
  const describe = (edge: Edge): Site => (
    { kind: edge.kind, id: edge.to.id, cite: citeOf(edge), confidence: edge.confidence }
  );

  const calls = inOrder(codebase, paths.flatMap(callsIn).filter(goesOut).map((call) => ({ ...call, kind: "call" })));
  // A field is read on many lines, and the question is only which.
  const uses = distinctBy(
    inOrder(codebase, paths.flatMap(usesIn).filter(goesOut)),
    ({ from, path, kind, to }) => `${from?.id ?? path} ${kind} ${to.id}`,
  );
  const unresolved = sortedBy(
    paths.flatMap(unresolvedIn).filter(isInside),
    ({ path }) => remoteness(codebase, path),
    ({ path }) => path,
  );
  return {
    target: target.id,
    calls: limit(calls, most ?? USUAL.calls, describe),
    uses: limit(uses, most ?? Math.max(USUAL.aside, USUAL.calls - calls.length), describe),
    unresolved: limit(unresolved, most ?? USUAL.aside, (call) => ({ name: call.name, cite: citeOf(call) })),
  };
}
