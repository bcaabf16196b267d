import type { Unit } from "../../../link/units.ts";
import { type Framework, joinKeepingSlash, lowerCase, perMethod } from "../framework.ts";
import { decoratedFunctions, decoratedHandler, methodsIn, ownName, stepOfDecorated, unwrap } from "../handlers.ts";
import type { Router } from "../router.ts";
import { constructorOption } from "../subclasses.ts";
import type { Invocation } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC } from "../types.ts";
import { attributeOf, viewEndpoints } from "./class_views.ts";

function route(router: Router, call: Invocation, methods: readonly string[]): void {
  const decorated = decoratedHandler(call);
  const path = call.option("rule", 0)?.text ?? "";
  const { handler, guards, at = call } = decorated ?? {};
  router.endpoint(at, { methods, path, name: call.option("endpoint")?.text ?? ownName(handler), handler, guards });
}

function addUrlRule(router: Router, call: Invocation): void {
  const path = call.option("rule", 0)?.text ?? "";
  const given = call.option("view_func", 2);
  const { inner, wrappers } = given ? unwrap(given, call) : { inner: undefined, wrappers: [] };
  const view = inner?.call?.name === "as_view" ? inner.call.receiver?.symbol : undefined;
  const listed = call.option("methods") ?? (view && attributeOf(view, "methods", call));
  const methods = methodsIn(listed, ["GET"]);
  const handler = inner?.step(call);
  const name = (call.option("endpoint", 1) ?? (view && inner?.call?.option("name", 0)))?.text ?? ownName(handler);
  if (!view) return void router.endpoint(call, { methods, path, name, handler, guards: wrappers });
  const guards = [...wrappers, ...call.steps([attributeOf(view, "decorators", call)])];
  for (const endpoint of viewEndpoints(view, call, guards)) {
    if (endpoint.methods[0] === ANY_METHOD) router.endpoint(call, { ...endpoint, methods, path, name });
    else if (!listed || methods.includes(endpoint.methods[0])) router.endpoint(call, { ...endpoint, path, name });
  }
}

function registerBlueprint(router: Router, call: Invocation): void {
  const prefix = call.option("url_prefix");
  const name = call.option("name");
  const mount = {
    path: prefix?.text ?? "",
    replacesPrefix: prefix !== undefined,
    namePrefixes: name && [`${name.text}.`],
  };
  for (const blueprint of call.option("blueprint", 0)?.routers ?? []) {
    router.mount(call, { ...mount, router: blueprint });
  }
}

/** `@app.before_request` is no call, so the tracer does not come by it. */
function scanHooks(unit: Unit, tracer: Tracer): void {
  for (const decorated of decoratedFunctions(unit)) {
    for (const decorator of decorated.decorators) {
      if (decorator.is !== "member" || decorator.name !== "before_request") continue;
      const step = stepOfDecorated(unit, decorated);
      tracer.term(decorator.of, { unit }).router?.guard(step, [step]);
    }
  }
}

export const flask: Framework = {
  name: "Flask",
  languages: ["Python"],
  modules: /^flask(?:\.(?:app|blueprints))?(?=\.|$)/,
  package: "Flask",
  functions: {
    Flask: (call) => call.tracer.create(flask, "application", call),
    Blueprint: (call) =>
      Object.assign(call.tracer.create(flask, "part", call), {
        prefix: constructorOption(call, "url_prefix")?.text ?? "",
        namePrefix: `${constructorOption(call, "name", 0)?.text ?? DYNAMIC}.`,
      }),
  },
  types: { Flask: "application", Blueprint: "part" },
  methods: {
    ...perMethod(lowerCase, (method) => (router: Router, call: Invocation) => route(router, call, [method])),
    route: (router, call) => route(router, call, methodsIn(call.option("methods"), ["GET"])),
    add_url_rule: addUrlRule,
    register_blueprint: registerBlueprint,
    before_request: (router, call) => void router.guard(call, call.steps(call.args)),
  },
  scan(_, tracer) {
    for (const unit of tracer.evaluator.index.units.values()) {
      if (tracer.usage.isTraced(unit)) scanHooks(unit, tracer);
    }
  },
  guards: "all",
  join: joinKeepingSlash,
};
