/** Code that takes a detour. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { citeLine, overlaps } from "../../../base/cite.ts";
import { sortedSet } from "../../../base/order.ts";
import { nameOf } from "../../../base/paths.ts";
import type { CodeSymbol, ImportEdge } from "../../../link/graph.ts";
import { pointerOf } from "../../query/lookup.ts";
import { POLICY } from "../policy.ts";
import { calleeAt, type Finding, functionsOf, type InspectedCode, isDeliberate, isDictated } from "./inspected_code.ts";

/** Files that gather a package's names, and so are in a cycle with whatever imports the package from within. */
const BARREL = /^(?:__init__|index|mod)\./;

/** Functions that only hand their arguments on to another, which their callers could as well call. */
export function passThroughs(inspected: InspectedCode, path: string): Finding[] {
  return functionsOf(inspected, path).flatMap(({ symbol, shape: { forwardsTo } }) => {
    const callee = forwardsTo && calleeAt(inspected, path, forwardsTo);
    if (!callee || callee === symbol || !isNeedless(inspected, symbol, callee)) return [];
    const observed = `only passes its arguments on to \`${pointerOf(callee)}\``;
    return [{ detector: "pass-through", pointer: pointerOf(symbol), cite: symbol, observed }];
  });
}

function isNeedless(inspected: InspectedCode, wrapper: CodeSymbol, callee: CodeSymbol): boolean {
  const { codebase, inspections } = inspected;
  const isFacade = (wrapper.visibility === "public" && callee.visibility !== "public") ||
    (codebase.isPublic(wrapper) && !codebase.isPublic(callee));
  const isExplained = isDeliberate(inspected, wrapper) ||
    /alias|wrap|deprecat|compat|test|export/i.test(wrapper.doc ?? "") ||
    inspections.get(wrapper.path)!.comments.some((comment) => overlaps(comment, wrapper));
  // As a value it may fix the number of arguments, as in `list.map(wrapper)`.
  const isValue = codebase.usesOf(wrapper).length > 0;
  return wrapper.kind === "function" && callee.kind === "function" &&
    !(isFacade || isExplained || isValue || isDictated(inspected, wrapper));
}

/** The shortest cycle of load-time imports that the file is in. */
export function importCycles(inspected: InspectedCode, path: string): Finding[] {
  const cycle = inspected.inspections.has(path) ? shortestCycle(inspected.codebase, path) : undefined;
  if (!cycle || cycle.some(({ from, line }) => isDeliberate(inspected, citeLine(from, line)))) return [];
  const files = cycle.map(({ from }) => from);
  return [{
    detector: "import-cycle",
    pointer: path,
    cite: citeLine(path, cycle[0].line),
    observed: `imports itself through ${files.slice(1).map((file) => `\`${file}\``).join(" and ")}`,
    group: sortedSet(files).join(),
  }];
}

function shortestCycle(codebase: Codebase, path: string): ImportEdge[] | undefined {
  const routes = new Map<string, ImportEdge[]>([[path, []]]);
  for (const [file, route] of routes) {
    if (route.length === POLICY.limits.cycleFiles) break;
    for (const edge of codebase.importsFrom(file)) {
      if (!loadsValues(codebase, edge)) continue;
      if (edge.to === path) return [...route, edge];
      if (!routes.has(edge.to)) routes.set(edge.to, [...route, edge]);
    }
  }
}

/** TypeScript erases an import that is used for types alone, whether or not it says `type`. */
function loadsValues(codebase: Codebase, { from, to, typeOnly, deferred }: ImportEdge): boolean {
  if (typeOnly || deferred || from === to || BARREL.test(nameOf(to))) return false;
  if (codebase.snapshot.files.get(from)?.language !== "TypeScript") return true;
  const { callsIn, usesIn } = codebase;
  const references = [...callsIn(from), ...usesIn(from).filter(({ kind }) => kind !== "type" && kind !== "import")];
  // A member of an instance needs no import.
  return references.some((it) => it.to.path === to && !it.to.owner);
}
