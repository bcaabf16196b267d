import { folderOf, isWithin, joinPath, nameOf, relativePath } from "../../../base/paths.ts";
import type { Unit } from "../../../link/units.ts";
import { type Framework, lowerCase, perMethod, type RouterMethod } from "../framework.ts";
import { chainOf, methodsIn } from "../handlers.ts";
import type { Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";
import { ANY_METHOD, DYNAMIC } from "../types.ts";

const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

function addRoute(router: Router, call: Invocation, methods: string[], path: string, options?: Term, last?: Term) {
  const given = options?.field("handler") ?? last;
  const { handler, guards = [] } = chainOf(call, given ? [given] : []);
  const hooks = call.steps(HOOKS.map((hook) => options?.field(hook)));
  return router.endpoint(call, { methods, path, handler, guards: [...hooks, ...guards] });
}

const endpoint = (method: string): RouterMethod => (router, call) => {
  const { args } = call;
  if (args.length > 1) return addRoute(router, call, [method], args[0].text, args[1], args.at(-1));
};

function route(router: Router, call: Invocation): Router {
  const [options] = call.args;
  const path = (options?.field("url") ?? options?.field("path"))?.text ?? DYNAMIC;
  return addRoute(router, call, methodsIn(options?.field("method"), [DYNAMIC]), path, options);
}

function isPackage({ origin: { value } }: Term, name: RegExp): boolean {
  return value.is === "external" && name.test(value.name);
}

/** A plugin gets a scope of its own, unless `fastify-plugin` wraps it. */
function load(router: Router, call: Invocation, plugin: Term, prefix: string): void {
  const wrapping = plugin.call;
  if (wrapping && isPackage(wrapping.callee, /^fastify-plugin\b/)) call.tracer.invoke(call, wrapping.args[0], [router]);
  else call.tracer.invoke(call, plugin, [router.group(call, prefix)]);
}

function exportOf(unit: Unit, name: string, { tracer }: Invocation): Term | undefined {
  const exported = unit.exported(name);
  return exported && tracer.term(exported.value, { unit });
}

/** `@fastify/autoload` registers each file below a folder, with the folders between as its prefix. */
function autoload(router: Router, call: Invocation, options: Term | undefined): void {
  const [base, ...segments] = options?.field("dir")?.call?.args ?? [];
  if (!base || base.isText) return;
  const root = joinPath(folderOf(call.frame.unit.path), ...segments.map(({ text }) => text));
  const units = [...call.tracer.evaluator.index.units.values()].filter(({ path }) => isWithin(root, path));
  const isNamed = ({ path }: Unit, name: RegExp) => name.test(nameOf(path));
  const isHook = (unit: Unit) => isNamed(unit, /^[_.]?auto_?hooks\./i);
  const pluginOf = (unit: Unit) => exportOf(unit, "default", call) ?? exportOf(unit, "=", call);
  const indexed = new Set(units.filter((unit) => isNamed(unit, /^index\./)).map(({ path }) => folderOf(path)));
  const shared = options?.field("options")?.field("prefix")?.text ?? "";

  for (const unit of units) {
    const folder = folderOf(unit.path);
    const plugin = pluginOf(unit);
    if (!plugin || isHook(unit) || (indexed.has(folder) && !isNamed(unit, /^index\./))) continue;
    const cascades = options?.field("cascadeHooks") !== undefined;
    const hooks = units.filter((it) =>
      isHook(it) && (cascades ? isWithin(folderOf(it.path), folder) : folderOf(it.path) === folder)
    );
    const scope = hooks.length > 0 || shared !== "" ? router.group(call, shared) : router;
    for (const hook of hooks) call.tracer.invoke(call, pluginOf(hook), [scope]);
    load(scope, call, plugin, exportOf(unit, "autoPrefix", call)?.text ?? relativePath(root, folder));
  }
}

function register(router: Router, call: Invocation): Router {
  const [plugin, options] = call.args;
  if (plugin && isPackage(plugin, /^(?:@fastify\/|fastify-)autoload\b/)) autoload(router, call, options);
  else if (plugin) load(router, call, plugin, options?.field("prefix")?.text ?? "");
  return router;
}

const create = (call: Invocation) => call.tracer.create(fastify, "application", call);

export const fastify: Framework = {
  name: "Fastify",
  languages: ["JavaScript", "TypeScript"],
  modules: /^(?:npm:)?fastify(?=\.|$)/,
  functions: { "": create, fastify: create },
  types: { FastifyInstance: "part", "FastifyPluginAsync()(0)": "part", "FastifyPluginCallback()(0)": "part" },
  methods: {
    ...perMethod(lowerCase, endpoint),
    all: endpoint(ANY_METHOD),
    route,
    register,
    addHook(router, call) {
      const [name, hook] = call.args;
      return HOOKS.includes(name?.text) ? router.guard(call, call.steps([hook])) : router;
    },
    withTypeProvider: (router) => router,
  },
  guards: "all",
};
