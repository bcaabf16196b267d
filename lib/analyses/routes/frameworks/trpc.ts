/** tRPC serves each procedure at its dotted path, below the path where an adapter is given the root router. */

import { sumBy } from "../../../base/collections.ts";
import { folderOf } from "../../../base/paths.ts";
import type { Unit } from "../../../link/units.ts";
import { siteOf } from "../../../link/values.ts";
import { declaredBy } from "../annotations.ts";
import { entryOf, type Framework } from "../framework.ts";
import type { Endpoint, Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { DYNAMIC, type Step } from "../types.ts";

const METHODS = { query: "GET", mutation: "POST", subscription: "GET" };
/** The methods of what `initTRPC.create()` gives, by their way there. */
const ROUTER_MAKER = /^@trpc\/server\.initTRPC\b.*\.(router|mergeRouters)$/;
const LONGEST_CHAIN = 32;

interface Procedure extends Endpoint {
  at: Invocation;
}

/** The middleware of `protectedProcedure.input(…).use(…)`. One that is inline takes the name of what holds it. */
function middlewareOf(procedure: Term | undefined, at: Invocation): Step[] {
  const steps: Step[] = [];
  let holder: Term | undefined;
  for (let link = procedure, links = 0; link?.call && links < LONGEST_CHAIN; link = link.call.receiver, links++) {
    const { name, args: [given], callee } = link.call;
    if (link.symbol) holder = link;
    if (name === "use" && given) steps.unshift((given.expr.is === "function" ? holder ?? given : given).step(at));
    else if (name === "concat" || name === "unstable_concat") {
      steps.unshift(...at.tracer.nested(() => middlewareOf(given, at)) ?? []);
    } else if (callee.isFunction) steps.unshift(callee.step(at));
  }
  return steps;
}

function makerOf(call: Invocation | undefined): string | undefined {
  const value = call?.callee.origin.value;
  return value?.is === "external" ? ROUTER_MAKER.exec(value.name)?.[1] : undefined;
}

/** The procedures of a router, of a plain object that stands for one, or the one procedure that a term is. */
function proceduresIn(term: Term | undefined, keys: readonly string[] = []): Procedure[] {
  if (!term) return [];
  const inner = (part: Term | undefined, path = keys) => term.tracer.nested(() => proceduresIn(part, path)) ?? [];
  const { call } = term;
  if (!call) return term.fields.flatMap(([key, value]) => inner(value, [...keys, key]));
  if (makerOf(call)) return call.args.flatMap((arg) => inner(arg));
  const method = entryOf(METHODS, call.name);
  if (!method || !call.receiver) return inner(call.callee.results[0]);
  const [resolver] = call.args;
  const handler = (resolver?.expr.is === "function" && term.symbol ? term : resolver)?.step(call);
  const name = keys.join(".");
  return [{ at: call, methods: [method], path: name, name, handler, guards: middlewareOf(call.receiver, call) }];
}

/** They count only in the reading of the code that made the router. */
function fill(router: Router, procedures: readonly Procedure[]): Router {
  for (const { at, ...endpoint } of procedures) router.endpoint({ cite: at.cite, frame: router.at.frame }, endpoint);
  return router;
}

/** `pages/api/trpc/[trpc].ts` and `server/api/trpc/[trpc].ts` answer below `/api/trpc`. */
function pathOfFile({ frame }: Invocation): string {
  return /(?:^|\/)(?:pages|server(?:\/routes)?)(\/.*)$/.exec(folderOf(frame.unit.path))?.[1] ?? DYNAMIC;
}

/** `pathOf` gives the path from the root. Without it, the adapter answers wherever another framework mounts it. */
const adapter = (pathOf?: (call: Invocation, options: Term) => string) => (call: Invocation): Router | undefined => {
  const [options] = call.args;
  if (!options) return undefined;
  const router = call.tracer.create(trpc, pathOf ? "application" : "part", call);
  const served = router.group(call, pathOf?.(call, options) ?? "");
  fill(served, proceduresIn(options.field("router")));
  return router;
};

const option = (name: string, fallback: string) => (_: Invocation, options: Term) =>
  options.field(name)?.text ?? fallback;

/** `fastify.register(fastifyTRPCPlugin, { prefix, trpcOptions })`. */
function fastifyPlugin(call: Invocation): void {
  const served = call.args[1]?.field("trpcOptions")?.field("router");
  if (!served) return;
  const application = call.tracer.create(trpc, "application", call);
  fill(application.group(call, call.args[1].field("prefix")?.text ?? ""), proceduresIn(served));
}

const ADAPTERS = {
  fetchRequestHandler: adapter(option("endpoint", DYNAMIC)),
  trpcServer: adapter(option("endpoint", "/trpc")),
  createTRPCHandle: adapter(option("url", "/trpc")),
  createHTTPServer: adapter(option("basePath", "")),
  createHTTPHandler: adapter(option("basePath", "")),
  createNextApiHandler: adapter(pathOfFile),
  createNuxtApiHandler: adapter(pathOfFile),
  createTRPCNuxtHandler: adapter(pathOfFile),
  createExpressMiddleware: adapter(),
  awsLambdaRequestHandler: adapter(),
};

/** Where no adapter is seen, the routers that no other holds are listed. They are made near `initTRPC`. */
function addUnserved(units: readonly Unit[], tracer: Tracer): void {
  const paths = new Set(units.map(({ path }) => path));
  const isNear = ({ path, resolutions }: Unit) =>
    paths.has(path) ||
    resolutions.some((it) => it.is === "namespace" && it.namespace.files.some((it) => paths.has(it)));
  const near = [...tracer.evaluator.index.units.values()].filter((it) => it.family === units[0].family && isNear(it));
  const routers = near.flatMap(({ symbols }) => symbols).flatMap((symbol) => {
    const { value } = symbol.definition;
    const term = value?.is === "call" ? tracer.term(value, siteOf(symbol)) : undefined;
    return makerOf(term?.call) ? { symbol, procedures: proceduresIn(term) } : [];
  });
  const listed = new Set<object>();
  for (const { symbol, procedures } of routers.sort((a, b) => sizeOf(b.procedures) - sizeOf(a.procedures))) {
    if (procedures.every(({ at }) => listed.has(at.facts))) continue;
    for (const { at } of procedures) listed.add(at.facts);
    fill(tracer.create(trpc, "part", declaredBy(symbol)), procedures);
  }
}

/** A router has more of this than any that it holds. */
function sizeOf(procedures: readonly Procedure[]): number {
  return sumBy(procedures, ({ path }) => path.length);
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  for (const unit of units) {
    unit.body.calls.forEach((facts, index) => {
      const call = tracer.invocation(unit, facts);
      if (call.name === "register") fastifyPlugin(call);
      // The tracer reads each call once, and may have read this one for the framework that mounts it.
      else if (entryOf(ADAPTERS, call.name)) tracer.routerOf(call.term({ is: "call", index }));
    });
  }
  if (!tracer.routers.some(({ framework }) => framework === trpc)) addUnserved(units, tracer);
}

export const trpc: Framework = {
  name: "tRPC",
  languages: ["JavaScript", "TypeScript"],
  modules: /^(?:@trpc\/server|@hono\/trpc-server|trpc-nuxt|trpc-sveltekit)(?:\/[\w/-]+)?(?=\.|$)/,
  functions: ADAPTERS,
  scan,
};
