/** Finds the HTTP routes of a codebase. */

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
export function findRoutes(evaluator: Evaluator, snapshot: Snapshot, catalog: Catalog): Route[] {
  const identities = new Identities(FRAMEWORKS, evaluator, snapshot, catalog);
  const tracer = new Tracer(evaluator, identities);
  for (const unit of evaluator.names.units.values()) if (identities.isTraced(unit)) tracer.read(unit);
  for (const [framework, units] of identities.users) framework.scan?.(units, tracer);
  return flatten(tracer.routers, (path) => identities.roleOf(path)).map((route) => {
    const declaring = [route.cite, ...route.mounts].map(({ path }) => path);
    const steps = [...route.handler ? [route.handler] : [], ...route.guards].map(({ cite }) => cite.path);
    const constants = declaring.flatMap((path) => [...tracer.constantsUsedBy(path)]);
    return { ...route, files: sortedSet([...declaring, ...steps, ...constants]) };
  });
}
