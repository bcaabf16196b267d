/** Finds the HTTP routes of a codebase. */

import type { Problem } from "../../base/cite.ts";
import { sortedSet } from "../../base/order.ts";
import type { Catalog } from "../../catalog/types.ts";
import type { Snapshot } from "../../snapshot/types.ts";
import type { Evaluator } from "../linker/evaluator.ts";
import { flatten } from "./flatten.ts";
import { FRAMEWORKS } from "./frameworks/table.ts";
import { Identities } from "./identities.ts";
import { Tracer } from "./tracer.ts";
import type { Route } from "./types.ts";

/** The routes of the product, then those of examples and tests; each by path and method. */
export function findRoutes(
  evaluator: Evaluator,
  snapshot: Snapshot,
  catalog: Catalog,
): { routes: Route[]; problems: Problem[] } {
  const identities = new Identities(FRAMEWORKS, evaluator, snapshot, catalog);
  const tracer = new Tracer(evaluator, identities);
  for (const unit of evaluator.names.units.values()) if (identities.isTraced(unit)) tracer.read(unit);
  for (const [framework, units] of identities.users) framework.scan?.(units, tracer);
  const { routes, problems } = flatten(tracer.routers, (path, line) => identities.roleOf(path, line));
  const path = tracer.routers.at(-1)?.at.cite.path;
  if (tracer.isExhausted && path) problems.push({ path, reason: "too tangled to trace: routes may be missing" });
  return { routes: routes.map((route) => ({ ...route, files: filesBehind(route, tracer) })), problems };
}

function filesBehind({ cite, mounts, handler, guards }: Omit<Route, "files">, tracer: Tracer): string[] {
  const declaring = [cite, ...mounts].map(({ path }) => path);
  const steps = [...handler ? [handler] : [], ...guards].map((step) => step.cite.path);
  return sortedSet([...declaring, ...steps, ...declaring.flatMap((path) => [...tracer.constantsUsedBy(path)])]);
}
