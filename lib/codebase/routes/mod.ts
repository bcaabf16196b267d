import type { Snapshot } from "../../snapshot/types.ts";
import type { Evaluator } from "../linker/evaluator.ts";
import type { Route } from "./types.ts";

export function findRoutes(_evaluator: Evaluator, _snapshot: Snapshot): Route[] {
  return [];
}
