/** The methods by which Gin, Echo and Fiber add an endpoint. They differ in spelling, and in where the handler stands. */

import type { RouterMethod } from "../framework.ts";
import { methodsIn } from "../handlers.ts";
import type { Endpoint, Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";

/** Tells the handler from the middleware among the arguments that follow the path. */
type HandlingOf = (call: Invocation, terms: readonly Term[]) => Pick<Endpoint, "handler" | "guards">;

/** `GET(path, …)`; or without a `method`, `Handle(methods, path, …)`. */
export function verb(handlingOf: HandlingOf, method?: string): RouterMethod {
  return (router, call) => {
    const [path, ...rest] = call.args.slice(method ? 0 : 1);
    const methods = method ? [method] : methodsIn(call.args[0]);
    return path && router.endpoint(call, { methods, path: path.text, ...handlingOf(call, rest) });
  };
}

/** `Group(prefix, middleware…)`. */
export function group(router: Router, call: Invocation): Router {
  return router.group(call, call.args[0]?.text ?? "", call.steps(call.args.slice(1)));
}
