import { memoizeWeakly } from "../../../base/collections.ts";
import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { annotationsOn, declaredBy } from "../annotations.ts";
import { entryOf, type Framework, joinKeepingSlash, lowerCase, perMethod, type RouterMethod } from "../framework.ts";
import { methodsIn } from "../handlers.ts";
import type { Endpoint, Router } from "../router.ts";
import { type Invocation, stepOf, type Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC, type Step } from "../types.ts";
import { layerOf } from "./axum.ts";

const METHODS = perMethod(lowerCase, (method) => method);
const LONGEST_CHAIN = 32;

/** What `name` and `guard` have said of a resource or scope. It holds for its endpoints, earlier or later. */
const settingsOf = memoizeWeakly((_: Router): Partial<Pick<Endpoint, "name" | "methods">> => ({}));
const routersByHandler = memoizeWeakly((_: Tracer) => new Map<LinkedSymbol, Router | undefined>());

/** `wrap = "from_fn(auth)"` holds code in a string. */
function wrapperIn(attribute: Invocation, { text }: Term): Step {
  return {
    name: /^(?:[\w:]*from_fn\()?([\w:]*)/.exec(text)![1].replaceAll("::", ".") || DYNAMIC,
    cite: attribute.cite,
  };
}

/** `#[get("/x")]` or `#[route("/x", method = "GET", method = "HEAD")]`. */
function endpointsDeclaredOn(handler: LinkedSymbol, tracer: Tracer): Endpoint[] {
  return annotationsOn(handler, tracer).flatMap(({ name, call }) => {
    const method = entryOf(METHODS, name);
    if (!call?.args[0]?.isText || !(method || name === "route")) return [];
    const all = (key: string) => (call.facts.named ?? []).flatMap(([it, value]) => it === key ? call.term(value) : []);
    return {
      methods: method ? [method] : all("method").flatMap((term) => methodsIn(term)),
      path: call.args[0].text,
      name: call.option("name")?.text ?? handler.name,
      handler: stepOf(handler),
      guards: all("wrap").map((term) => wrapperIn(call, term)).reverse(),
    };
  });
}

/** The attributes make a function a service. */
function serviceOf(handler: LinkedSymbol | undefined, tracer: Tracer): Router | undefined {
  if (!handler?.definition.decorators) return undefined;
  const known = routersByHandler(tracer);
  if (!known.has(handler)) {
    const endpoints = endpointsDeclaredOn(handler, tracer);
    const router = endpoints.length > 0 ? tracer.create(actix, "part", declaredBy(handler)) : undefined;
    for (const endpoint of endpoints) router!.endpoint(declaredBy(handler), endpoint);
    known.set(handler, router);
  }
  return known.get(handler);
}

/** `guard::Get()`. */
function methodGuardedBy({ args: [guard] }: Invocation): string | undefined {
  return entryOf(METHODS, guard?.call?.name?.toLowerCase());
}

/** Takes `web::get().to(list).wrap(auth)` apart. */
function endpointOf(route: Term, at: Invocation): Omit<Endpoint, "path"> {
  let methods = [ANY_METHOD], handler: Step | undefined;
  const guards: Step[] = [];
  for (let call = route.call, links = 0; call && links < LONGEST_CHAIN; call = call.receiver?.call, links++) {
    const method = call.name === "guard" ? methodGuardedBy(call) : entryOf(METHODS, call.name);
    if (method) methods = [method];
    else if (call.name === "method") methods = methodsIn(call.args[0]);
    else if (call.name === "to" || call.name === "service") handler = call.args[0]?.step(at);
    else if (call.name === "wrap") guards.push(...layerOf(call));
  }
  return handler ? { methods, handler, guards } : { methods: [DYNAMIC], handler: route.step(at) };
}

function applySettings(router: Router): Router {
  const { name, methods } = settingsOf(router);
  for (const entry of router.entries) {
    if (entry.is !== "endpoint") continue;
    entry.name ??= name;
    if (methods && entry.methods[0] === ANY_METHOD) entry.methods = methods;
  }
  return router;
}

/** A resource's `route` takes no path. */
function route(router: Router, call: Invocation): Router {
  const [route, path] = call.args.toReversed();
  return route ? applySettings(router.endpoint(call, { ...endpointOf(route, call), path: path?.text ?? "" })) : router;
}

const to = (method: string): RouterMethod => (router, call) =>
  applySettings(router.endpoint(call, { methods: [method], path: "", handler: call.args[0]?.step(call) }));

function service(router: Router, call: Invocation): Router {
  for (const item of call.args[0]?.items ?? []) {
    const inner = item.router ?? serviceOf(item.symbol, call.tracer);
    if (inner) router.mount(call, { router: inner.outermost, path: "" });
  }
  return router;
}

/** A scope, or a resource, which may have several paths. */
function createAt(call: Invocation): Router {
  const [outermost, router] = [0, 1].map(() => call.tracer.create(actix, "part", call));
  for (const { text } of call.args[0]?.items ?? []) outermost.mount(call, { router, path: text });
  return Object.assign(router, { outermost });
}

const wrap: RouterMethod = (router, call) => router.wrap(call, layerOf(call));
const same: RouterMethod = (router) => router;

export const actix: Framework = {
  name: "actix",
  languages: ["Rust"],
  modules: /^actix_web(?=\.|::|$)/,
  functions: {
    "App.new": (call) => call.tracer.create(actix, "application", call),
    "web.scope": createAt,
    "web.resource": createAt,
    "Scope.new": createAt,
    "Resource.new": createAt,
  },
  types: { "web.ServiceConfig": "part", Scope: "part" },
  methods: {
    ...perMethod(lowerCase, to),
    to: to(ANY_METHOD),
    route,
    service,
    configure(router, call) {
      call.tracer.invoke(call, call.args[0], [router]);
      return router;
    },
    wrap,
    wrap_fn: wrap,
    name(router, call) {
      settingsOf(router).name = call.args[0]?.text;
      return applySettings(router);
    },
    guard(router, call) {
      const method = methodGuardedBy(call);
      if (method) settingsOf(router).methods = [method];
      return applySettings(router);
    },
    app_data: same,
    data: same,
    data_factory: same,
    default_service: same,
    external_resource: same,
  },
  // A handler that nothing is seen to register is still listed.
  scan(units: readonly Unit[], tracer) {
    for (const symbol of units.flatMap(({ symbols }) => symbols)) serviceOf(symbol, tracer);
  },
  join: joinKeepingSlash,
};
