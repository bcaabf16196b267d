import { type Framework, joinKeepingSlash, perMethod } from "../framework.ts";
import { chainOf } from "../handlers.ts";
import type { Invocation } from "../term.ts";
import { ANY_METHOD } from "../types.ts";
import { group, verb } from "./go_verbs.ts";

const create = (call: Invocation) => call.tracer.create(gin, "application", call);

export const gin: Framework = {
  name: "Gin",
  languages: ["Go"],
  modules: /^github\.com\/gin-gonic\/gin(?=\.|$)/,
  package: "github.com/gin-gonic/gin",
  functions: { New: create, Default: create },
  types: { Engine: "application", RouterGroup: "part", IRouter: "part", IRoutes: "part" },
  methods: {
    ...perMethod((method) => method, (method) => verb(chainOf, method)),
    Any: verb(chainOf, ANY_METHOD),
    Handle: verb(chainOf),
    Match: verb(chainOf),
    Group: group,
    Use: (router, call) => router.guard(call, call.steps(call.args)),
  },
  join: joinKeepingSlash,
};
