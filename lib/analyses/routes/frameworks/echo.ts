import { type Framework, joinKeepingSlash, perMethod, type RouterMethod } from "../framework.ts";
import { wrappedHandler } from "../handlers.ts";
import type { Invocation, Term } from "../term.ts";
import { ANY_METHOD } from "../types.ts";
import { group, verb } from "./go_verbs.ts";

/** The handler stands before its middleware. `echo.WrapHandler` only adapts one. */
function handlerFirst(call: Invocation, [given, ...middleware]: readonly Term[]) {
  const adapted = given?.call?.name === "WrapHandler" ? given.call.args[0] : given;
  const { handler, guards = [] } = wrappedHandler(call, adapted);
  return { handler, guards: [...call.steps(middleware), ...guards] };
}

/** A route copies its group's middleware when it is added. The application's is looked up for each request. */
const use: RouterMethod = (router, call) =>
  void router.guard(call, call.steps(call.args), { isUnordered: router.kind === "application" });

const create = (call: Invocation) => call.tracer.create(echo, "application", call);

export const echo: Framework = {
  name: "Echo",
  languages: ["Go"],
  modules: /^github\.com\/labstack\/echo(?:\/v\d+)?(?=\.|$)/,
  functions: { New: create, NewWithConfig: create },
  types: { Echo: "application", Group: "part" },
  methods: {
    ...perMethod((method) => method, (method) => verb(handlerFirst, method)),
    Any: verb(handlerFirst, ANY_METHOD),
    Add: verb(handlerFirst),
    Match: verb(handlerFirst),
    Group: group,
    Host: (router, call) => router.group(call, "", call.steps(call.args.slice(1))),
    Pre: use,
    Use: use,
  },
  join: joinKeepingSlash,
};
