/**
 * A Fiber group is only a prefix. Its routes and middleware go on the application's one stack, so its middleware guards
 * every later route below that prefix, through whichever group that is added.
 */

import { memoizeWeakly } from "../../../base/collections.ts";
import { type Framework, joinSegments, perMethod, type RouterMethod, titleCase } from "../framework.ts";
import { chainOf } from "../handlers.ts";
import type { Endpoint, Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";
import { ANY_METHOD, type Step } from "../types.ts";
import { verb } from "./go_verbs.ts";

/** An application, or a group of one. */
interface Scope {
  stack: Router;
  prefix: string;
  /** Where the groups that make up the prefix are declared, outermost first. */
  groups: { at: Invocation; path: string }[];
  /** What stands before the names of its routes. */
  name: string;
  latest?: Endpoint;
  /** It comes from `RouteChain`, whose methods take no path. */
  isChain?: boolean;
}

const scopeOf = memoizeWeakly((stack: Router): Scope => ({ stack, prefix: "", groups: [], name: "" }));

/** A router for the scope's prefix, at the top of the stack. */
function topOf({ stack, groups }: Scope): Router {
  return groups.reduce((outer, { at, path }) => outer.group(at, path), stack);
}

function guard(router: Router, call: Invocation, path: string, steps: readonly Step[]): Router {
  const { stack, prefix } = scopeOf(router);
  stack.guard(call, steps, { path: joinSegments(prefix, path).replace(/\*$/, "") });
  return router;
}

function group(router: Router, call: Invocation, isChain = false): Router {
  const { stack, prefix, groups, name } = scopeOf(router);
  const path = call.args[0]?.text ?? "";
  const inner = call.tracer.create(fiber, "part", call);
  const scope = { stack, prefix: joinSegments(prefix, path), groups: [...groups, { at: call, path }], name, isChain };
  Object.assign(scopeOf(inner), scope);
  return inner;
}

const endpoint = (method?: string): RouterMethod => (router, call) => {
  const scope = scopeOf(router);
  const top = scope.isChain && method
    ? topOf(scope).endpoint(call, { methods: [method], path: "", ...chainOf(call, call.args) })
    : verb(chainOf, method)(topOf(scope), call);
  scope.latest = top?.entries.findLast((entry) => entry.is === "endpoint");
  return router;
};

/** One that is not known to be a string is taken for one if an application follows it. */
function isPrefix([first, second]: readonly Term[]): boolean {
  return first !== undefined && (first.items.some((item) => item.isText) || second?.router !== undefined);
}

function use(router: Router, call: Invocation): Router {
  const { args } = call;
  const [paths, used] = isPrefix(args) ? [args[0].items.map(({ text }) => text), args.slice(1)] : [[""], args];
  for (const path of paths) {
    const application = used.at(-1)?.router;
    if (application) topOf(scopeOf(router)).mount(call, { router: application, path });
    else guard(router, call, path, call.steps(used));
  }
  return router;
}

/** In version 2 it takes a function to fill the group. Without one, it is the `RouteChain` of version 3. */
function route(router: Router, call: Invocation): Router {
  const [, fill, name] = call.args;
  const inner = group(router, call, !fill);
  scopeOf(inner).name += name?.text ?? "";
  call.tracer.invoke(call, fill, [inner]);
  return inner;
}

/** It names the latest route, or a group that has none yet. */
function name(router: Router, call: Invocation): Router {
  const scope = scopeOf(router);
  (scope.latest ?? scope).name = scope.name + (call.args[0]?.text ?? "");
  return router;
}

const create = (call: Invocation) => call.tracer.create(fiber, "application", call);

export const fiber: Framework = {
  name: "Fiber",
  languages: ["Go"],
  modules: /^github\.com\/gofiber\/fiber(?:\/v\d+)?(?=\.|$)/,
  functions: { New: create, NewWithCustomCtx: create },
  types: { App: "application", Router: "part", Group: "part" },
  methods: {
    ...perMethod(titleCase, endpoint),
    All: endpoint(ANY_METHOD),
    Add: endpoint(),
    Group: (router, call) => guard(group(router, call), call, "", call.steps(call.args.slice(1))),
    Route: route,
    RouteChain: (router, call) => group(router, call, true),
    Mount: use,
    Use: use,
    Name: name,
  },
};
