import { type Framework, lowerCase, perMethod, type RouterMethod } from "../framework.ts";
import { chainOf } from "../handlers.ts";
import type { Router } from "../router.ts";
import type { Invocation } from "../term.ts";
import { ANY_METHOD } from "../types.ts";
import { use } from "./express.ts";

/** `get([name], path, …)`. */
const endpoint = (method: string): RouterMethod => (router, call) => {
  const isNamed = call.args[1]?.items.some((item) => item.isText);
  const name = isNamed ? call.args[0].text : undefined;
  const [paths, ...handlers] = call.args.slice(isNamed ? 1 : 0);
  if (handlers.length === 0) return;
  const handling = chainOf(call, handlers);
  for (const { text } of paths.items) router.endpoint(call, { methods: [method], path: text, name, ...handling });
  return router;
};

const createPart = (call: Invocation) => call.tracer.create(koa, "part", call);

function createRouter(call: Invocation): Router {
  return Object.assign(createPart(call), { prefix: call.args[0]?.field("prefix")?.text ?? "" });
}

/** `koa-mount` and `koa-compose` make one middleware of their arguments. Only one that holds a router is a router. */
function combine(call: Invocation): Router | undefined {
  const holdsRouter = call.args.some(({ items }) => items.some((item) => item.router));
  return holdsRouter ? use(createPart(call), call) : undefined;
}

export const koa: Framework = {
  name: "Koa",
  languages: ["JavaScript", "TypeScript"],
  // Each package is one function, so the package's name is kept to tell them apart.
  modules: /^(?:npm:)?(?=(?:koa(?:-router|-mount|-compose)?|@koa\/router)(?:\.|$))/,
  functions: {
    "koa": (call) => call.tracer.create(koa, "application", call),
    "koa-router": createRouter,
    "@koa/router": createRouter,
    "@koa/router.Router": createRouter,
    "koa-mount": combine,
    "koa-compose": combine,
  },
  types: { "koa": "application", "koa-router": "part", "@koa/router": "part", "@koa/router.Router": "part" },
  methods: {
    ...perMethod(lowerCase, endpoint),
    del: endpoint("DELETE"),
    all: endpoint(ANY_METHOD),
    use,
    prefix: (router, call) => Object.assign(router, { prefix: call.args[0]?.text ?? "" }),
    routes: (router) => router,
    middleware: (router) => router,
    param: (router) => router,
    // As an empty router, it is not listed among the guards of later routes.
    allowedMethods: (_, call) => createPart(call),
  },
};
