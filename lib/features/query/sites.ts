/** `callers` and `callees`: the places where calls come in and go out, and those that stayed unresolved. */

import { citeLine, formatRange } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { type CodeSymbol, type Graph, type Reference, type UnresolvedCall, withMembers } from "../../link/graph.ts";
import { limit, type Site, type SitesAnswer } from "./answers.ts";
import { dispatchedTo } from "./dispatch.ts";
import { remoteness } from "./lookup.ts";
import type { Target } from "./targets.ts";

/** A reference, and what sort it is. */
export interface Edge extends Reference {
  kind: string;
}

/** Without a limit, uses and unresolved calls are an aside, though uses get the room that calls leave. */
const USUAL = { calls: 20, aside: 5 };

/** The calls that reach a symbol: of it, of the class that it constructs, and of the methods that it overrides. */
export function callsReaching(codebase: Graph, symbol: CodeSymbol): Edge[] {
  const { callsTo } = codebase;
  const constructed = symbol.kind === "constructor" && symbol.owner ? callsTo(symbol.owner) : [];
  const dispatched = dispatchedTo(codebase, symbol, callsTo);
  return [
    ...[...callsTo(symbol), ...constructed].map((call) => ({ ...call, kind: "call" })),
    ...dispatched.map((call): Edge => ({ ...call, kind: "dispatch", confidence: "medium" })),
  ];
}

/** Who calls or uses the target. For a file or folder, only from outside it. */
export function callers(codebase: Graph, target: Target, most?: number): SitesAnswer {
  const { usesOf, unresolvedNamed } = codebase;
  const own = new Set(target.files.map(({ path }) => path));
  const isOutside = ({ path }: { path: string }) => !own.has(path);
  const names = new Set(target.symbols.map(({ name }) => name));
  return answer(codebase, target, most, {
    calls: target.symbols.flatMap((symbol) => callsReaching(codebase, symbol)).filter(isOutside),
    uses: target.symbols.flatMap(usesOf).filter(isOutside),
    unresolved: [...names].flatMap(unresolvedNamed).filter(isOutside),
    describe: ({ kind, from, path, to }) => ({
      id: from?.id ?? path,
      via: kind === "dispatch" || own.size > 0 ? to.id : undefined,
    }),
  });
}

/** What the target, with its members, calls or uses. For a file or folder, only outside it. */
export function callees(codebase: Graph, target: Target, most?: number): SitesAnswer {
  const { callsIn, usesIn, unresolvedIn } = codebase;
  const own = new Set(target.files.map(({ path }) => path));
  const symbols = withMembers(target.symbols);
  const paths = own.size > 0 ? [...own] : [...new Set(symbols.map(({ path }) => path))];
  const sources = new Set(symbols);
  const goesOut = ({ from, to }: Reference) =>
    own.size > 0 ? !own.has(to.path) : from !== undefined && sources.has(from);
  const isInside = ({ path, line }: UnresolvedCall) =>
    own.size > 0 || symbols.some((symbol) => symbol.path === path && symbol.start <= line && line <= symbol.end);
  return answer(codebase, target, most, {
    calls: paths.flatMap(callsIn).filter(goesOut).map((call) => ({ ...call, kind: "call" })),
    uses: paths.flatMap(usesIn).filter(goesOut),
    unresolved: paths.flatMap(unresolvedIn).filter(isInside),
    describe: ({ to }) => ({ id: to.id }),
  });
}

interface Found {
  calls: Edge[];
  uses: Edge[];
  unresolved: UnresolvedCall[];
  describe(edge: Edge): Pick<Site, "id" | "via">;
}

function answer(codebase: Graph, target: Target, most: number | undefined, found: Found): SitesAnswer {
  const citeOf = ({ path, line }: UnresolvedCall | Edge) => formatRange(citeLine(path, line));
  const ordered = <T extends UnresolvedCall | Edge>(sites: readonly T[]) =>
    sortedBy(
      sites,
      ({ path }) => remoteness(codebase, path),
      (site) => "kind" in site && site.kind === "dispatch" ? 1 : 0,
      ({ path }) => path,
      ({ line }) => line,
    );
  const listed = (edges: Edge[], count: number) =>
    limit(
      distinctBy(ordered(edges), ({ path, line, to }) => `${path} ${line} ${to.id}`),
      count,
      (edge): Site => ({ kind: edge.kind, ...found.describe(edge), cite: citeOf(edge), confidence: edge.confidence }),
    );
  return {
    target: target.id,
    calls: listed(found.calls, most ?? USUAL.calls),
    uses: listed(found.uses, most ?? Math.max(USUAL.aside, USUAL.calls - found.calls.length)),
    unresolved: limit(
      ordered(found.unresolved),
      most ?? USUAL.aside,
      (it) => ({ name: it.name, cite: citeOf(it) }),
    ),
  };
}
