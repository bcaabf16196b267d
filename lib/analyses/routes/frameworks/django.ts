/** Django's URLconfs. Each file of patterns is a router, so `urlpatterns += …` and `append` need no reading. */

import { memoize, memoizeWeakly } from "../../../base/collections.ts";
import type { Call } from "../../../languages/facts.ts";
import type { Unit } from "../../../link/units.ts";
import type { Framework } from "../framework.ts";
import { methodsIn, unwrap } from "../handlers.ts";
import type { Endpoint, Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC } from "../types.ts";
import { decoratorsOn, outsideBases, viewEndpoints } from "./class_views.ts";
import { addViewSets, defaultPermissions, GENERIC_VIEW_METHODS, mappedEndpoints, restGuards } from "./django_rest.ts";

const METHOD_DECORATORS: ReadonlyMap<string | undefined, string[]> = new Map([
  ["require_GET", ["GET"]],
  ["require_POST", ["POST"]],
  ["require_safe", ["GET", "HEAD"]],
]);

/** Which of Django's functions a call is to. */
function djangoName({ tracer, callee }: Invocation): string | undefined {
  const known = tracer.usage.of(callee.value);
  return known?.framework === django ? known.name : undefined;
}

function isPattern(call: Invocation): boolean {
  return ["path", "re_path", "url"].includes(djangoName(call) ?? "");
}

/** A regular expression stays as written, without its anchors. */
function pathOf(call: Invocation): string {
  const text = call.option("route", 0)?.text ?? DYNAMIC;
  return djangoName(call) === "path" ? text : text.replace(/^\^/, "").replace(/\$$/, "");
}

function functionEndpoint(view: Term, call: Invocation): Omit<Endpoint, "path"> {
  const decorators = view.symbol ? decoratorsOn(view.symbol, call) : [];
  const methodsOf = ({ call: listing, expr }: Term) => {
    if (["api_view", "require_http_methods"].includes(listing?.name ?? "")) return methodsIn(listing!.args[0], ["GET"]);
    return METHOD_DECORATORS.get(expr.is === "name" || expr.is === "member" ? expr.name : undefined);
  };
  const guards = decorators.filter((decorator) => !methodsOf(decorator))
    .map((decorator) => decorator.call?.name === "permission_classes" ? decorator.call.args[0] : decorator);
  const methods = decorators.map(methodsOf).find((listed) => listed) ?? [ANY_METHOD];
  const names = decorators.map((decorator) => decorator.call?.name);
  const defaults = names.includes("api_view") && !names.includes("permission_classes") ? defaultPermissions(call) : [];
  return { methods, handler: view.step(call), guards: [...defaults, ...call.steps(guards)] };
}

function endpointsOf(view: Term, call: Invocation): Omit<Endpoint, "path">[] {
  const making = view.call?.name === "as_view" ? view.call : undefined;
  if (!making) return [functionEndpoint(view, call)];
  const type = making.receiver?.symbol;
  if (!type) return [{ methods: [ANY_METHOD], handler: making.receiver?.step(call) }];
  if (making.args.length > 0) return mappedEndpoints(type, making.args[0], call);
  const bases = outsideBases(type, call);
  const mixins = bases.filter((name) => /(?:Required|Test)Mixin$/.test(name)).map((name) => ({
    name,
    cite: call.cite,
  }));
  const inherits = bases.flatMap((name) => GENERIC_VIEW_METHODS.get(name) ?? []);
  return viewEndpoints(type, call, [...mixins, ...restGuards(type, call)], inherits);
}

const ROOT = "ROOT_URLCONF";

const settingsFiles = memoizeWeakly(({ evaluator, usage }: Tracer) =>
  [...evaluator.index.units.values()].filter((unit) =>
    django.languages.includes(usage.snapshot.files.get(unit.path)!.language!) && unit.definitionsNamed(ROOT).length > 0
  )
);

/** `settings.PREFIX`, where one file of settings defines it. */
function setting(written: string, tracer: Tracer): Term | undefined {
  const name = /^django\.conf\.settings\.(\w+)$/.exec(written)?.[1];
  const units = name ? settingsFiles(tracer).filter((unit) => unit.definitionsNamed(name).length > 0) : [];
  if (units.length !== 1) return undefined;
  const [unit] = units;
  return tracer.term({ is: "name", name: name!, line: unit.definitionsNamed(name!)[0].start }, { unit });
}

class UrlConfs {
  /** The patterns that stand in a list which another pattern includes. */
  readonly #included = new Set<Call>();
  readonly #routerOf = memoize((unit: Unit) => {
    const cite = { path: unit.path, start: 1, end: 1 };
    const router = this.tracer.create(django, this.#isRoot(unit) ? "application" : "part", { cite });
    const appName = unit.definitionsNamed("app_name")[0]?.value;
    if (appName && router.kind === "part") router.namePrefix = `${this.tracer.term(appName, { unit }).text}:`;
    return router;
  });
  readonly #roots: string[];

  constructor(private readonly tracer: Tracer) {
    this.#roots = settingsFiles(tracer).flatMap((unit) =>
      unit.definitionsNamed(ROOT).flatMap(({ value }) => value ? tracer.term(value, { unit }).text : [])
    );
  }

  /** Where the settings name no root, as in a reusable app, none is known. */
  #isRoot({ path }: Unit): boolean {
    const module = `.${path.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".")}`;
    return this.#roots.some((root) => module.endsWith(`.${root}`));
  }

  read(unit: Unit): void {
    const [patterns] = unit.definitionsNamed("urlpatterns");
    if (!patterns) return;
    const calls = this.tracer.callsIn(unit);
    for (const call of calls.filter((it) => djangoName(it) === "include")) {
      for (const pattern of includedBy(call)) this.#included.add(pattern.facts);
    }
    const router = this.#routerOf(unit);
    for (const call of calls) if (isPattern(call) && !this.#included.has(call.facts)) this.#add(router, call);
    const { value } = patterns;
    const whole = [...value ? [value] : [], ...unit.body.mentions.map(({ value }) => value)];
    for (const expr of whole.flatMap((it) => it.is === "concat" ? it.parts : it)) {
      addViewSets(router, this.tracer.term(expr, { unit }));
    }
  }

  #add(router: Router, call: Invocation): void {
    const [path, view] = [pathOf(call), call.option("view", 1)];
    if (!view) return;
    if (view.call && djangoName(view.call) === "include") return this.#include(router, call, view.call);
    const { inner, wrappers } = unwrap(view, call);
    const name = call.option("name", 3)?.text;
    for (const endpoint of endpointsOf(inner, call)) {
      router.endpoint(call, { ...endpoint, path, name, guards: [...wrappers, ...endpoint.guards ?? []] });
    }
  }

  #include(router: Router, pattern: Invocation, call: Invocation): void {
    const [included, appName] = argumentsOf(call);
    if (!included) return;
    const routers = this.#unitsNamedBy(included, call).map(this.#routerOf);
    const own = routers[0]?.namePrefix || appName && `${appName.text}:`;
    const namespace = call.option("namespace", 1);
    // `reverse` takes the name of the application as well as that of the instance.
    const prefixes = [...own ? [own] : [], ...namespace ? [`${namespace.text}:`] : []];
    const mount = { path: pathOf(pattern), namePrefixes: prefixes.length > 0 ? prefixes : undefined };
    const group = this.tracer.create(django, "part", pattern);
    router.mount(pattern, { ...mount, router: group });
    for (const inner of routers) group.mount(call, { router: inner, path: "", namePrefixes: [""] });
    if (routers.length > 0 || addViewSets(group, included)) return;
    for (const inner of includedBy(call)) this.tracer.nested(() => this.#add(group, inner));
  }

  #unitsNamedBy(term: Term, { frame: { unit } }: Invocation): readonly Unit[] {
    const found = term.isText
      ? unit.rules.resolve(unit.path, { specifier: term.text, line: 1, names: [] })
      : term.value;
    return found.is === "namespace" || found.is === "module"
      ? this.tracer.evaluator.index.unitsIn(found.namespace)
      : [];
  }
}

/** What an `include` is given: patterns, or a pair of those and the name of their application. */
function argumentsOf({ args }: Invocation): Term[] {
  const origin = args[0]?.origin;
  const pair = origin?.expr.is === "list" ? origin.expr.items.map((item) => origin.beside(item)) : [];
  return pair.length === 2 && pair[1].isText ? pair : args.slice(0, 1);
}

function listed(patterns: Term | undefined): Invocation[] {
  return (patterns?.items ?? []).flatMap(({ call }) => call && isPattern(call) ? call : []);
}

/** The patterns of the list that an `include` is given, with those that the file added to it before. */
function includedBy(include: Invocation): Invocation[] {
  const [list] = argumentsOf(include);
  if (list?.expr.is !== "name") return listed(list);
  const { name } = list.expr;
  const { tracer, frame: { unit } } = include;
  const added = [
    ...tracer.callsIn(unit).flatMap(({ name: method, receiver, args }) => {
      const isOfList = receiver?.expr.is === "name" && receiver.expr.name === name;
      return isOfList && ["append", "extend", "insert"].includes(method ?? "") ? args : [];
    }),
    ...unit.body.mentions.flatMap(({ value, assignedTo }) => assignedTo === name ? tracer.term(value, { unit }) : []),
  ];
  return [...listed(list), ...added.flatMap(listed).filter(({ facts }) => facts.end < include.facts.start)];
}

export const django: Framework = {
  name: "Django",
  languages: ["Python"],
  modules: /^(?:django\.(?:conf\.)?urls|rest_framework(?:\.routers)?)(?=\.|$)/,
  setting,
  scan(units, tracer) {
    const confs = new UrlConfs(tracer);
    for (const unit of units) confs.read(unit);
  },
  join: (prefix, path) => prefix + path,
};
