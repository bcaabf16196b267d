import { type Framework, lowerCase, perMethod, type RouterMethod } from "../framework.ts";
import { chainOf } from "../handlers.ts";
import type { Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";
import { ANY_METHOD } from "../types.ts";

/** The routers that `route("/path")` gives, whose methods take no path. */
const singleRoutes = new WeakSet<Router>();

const endpoint = (method: string): RouterMethod => (router, call) => {
  const { args } = call;
  if (singleRoutes.has(router)) return router.endpoint(call, { methods: [method], path: "", ...chainOf(call, args) });
  // With one argument, `get` reads a setting.
  if (args.length < 2) return;
  const handling = chainOf(call, args.slice(1));
  for (const { text } of args[0].items) router.endpoint(call, { methods: [method], path: text, ...handling });
  return router;
};

/** Whether the first argument of `use` is a path. One that is not known is, if a router follows and it is no call. */
function isPath(first: Term, rest: readonly Term[]): boolean {
  if (first.items.some((item) => item.isText)) return true;
  const isCode = first.isFunction || first.router || first.expr.is === "call" || first.origin.expr.is === "list";
  return !isCode && !first.call && rest.some((arg) => arg.router);
}

/** `use([path], …)`, which takes routers and middleware alike. */
export function use(router: Router, call: Invocation): Router {
  const [first, ...rest] = call.args;
  const hasPath = first !== undefined && isPath(first, rest);
  for (const path of hasPath ? first.items.map(({ text }) => text) : [undefined]) {
    for (const used of (hasPath ? rest : call.args).flatMap((arg) => arg.items)) {
      for (const inner of used.routers) router.mount(call, { router: inner, path: path ?? "" });
      if (used.routers.length === 0) router.guard(call, [used.step(call)], { path });
    }
  }
  return router;
}

export const express: Framework = {
  name: "Express",
  languages: ["JavaScript", "TypeScript"],
  modules: /^(?:npm:)?express(?:@[\d.^~]+\d)?(?=\.|$)/,
  functions: {
    "": (call) => call.tracer.create(express, "application", call),
    Router: (call) => call.tracer.create(express, "part", call),
  },
  types: { Express: "application", Application: "application", Router: "part", IRouter: "part" },
  methods: {
    ...perMethod(lowerCase, endpoint),
    all: endpoint(ANY_METHOD),
    use,
    route(router, call) {
      const single = router.group(call, call.args[0]?.text ?? "");
      singleRoutes.add(single);
      return single;
    },
  },
};
