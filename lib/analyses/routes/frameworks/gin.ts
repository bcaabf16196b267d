import { type Framework, joinKeepingSlash, perMethod, type RouterMethod } from "../framework.ts";
import { chainOf, methodsIn } from "../handlers.ts";
import type { Invocation } from "../term.ts";
import { ANY_METHOD } from "../types.ts";

const endpoint = (method: string): RouterMethod => (router, call) => {
  const [path, ...handlers] = call.args;
  return path && router.endpoint(call, { methods: [method], path: path.text, ...chainOf(call, handlers) });
};

const withMethods: RouterMethod = (router, call) => {
  const [methods, path, ...handlers] = call.args;
  return path && router.endpoint(call, { methods: methodsIn(methods), path: path.text, ...chainOf(call, handlers) });
};

const create = (call: Invocation) => call.tracer.create(gin, "application", call);

export const gin: Framework = {
  name: "Gin",
  languages: ["Go"],
  modules: /^github\.com\/gin-gonic\/gin(?=\.|$)/,
  package: "github.com/gin-gonic/gin",
  functions: { New: create, Default: create },
  types: { Engine: "application", RouterGroup: "part", IRouter: "part", IRoutes: "part" },
  methods: {
    ...perMethod((method) => method, endpoint),
    Any: endpoint(ANY_METHOD),
    Handle: withMethods,
    Match: withMethods,
    Group: (router, call) => router.group(call, call.args[0]?.text ?? "", call.steps(call.args.slice(1))),
    Use: (router, call) => router.guard(call, call.steps(call.args)),
  },
  join: joinKeepingSlash,
};
