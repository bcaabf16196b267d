/** Laravel's `Route` facade. Groups pass their attributes down to closures and files, so those are walked in turn. */

import { singular } from "../../../base/inflection.ts";
import { citeLine } from "../../../base/cite.ts";
import { memoize } from "../../../base/collections.ts";
import { foldersAbove, joinPath } from "../../../base/paths.ts";
import { lastName, text } from "../../../languages/expr.ts";
import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { entryOf, type Framework, joinSegments, lowerCase, perMethod, type RouterKind } from "../framework.ts";
import { methodsIn } from "../handlers.ts";
import { type Action, actionStep, controllerIn, isSelected } from "../resources.ts";
import type { Endpoint, Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC, type Skip, type Step } from "../types.ts";
import { type Chain, chainsIn } from "./laravel_chains.ts";
import { controllerGuards, GLOBAL, isKernel, MiddlewareNames } from "./laravel_middleware.ts";

const METHODS = { ...perMethod(lowerCase, (method) => method), any: ANY_METHOD, view: "GET", redirect: ANY_METHOD };
const FACADE = /^\\?(?:Illuminate\W+Support\W+Facades\W+)?Route$/;
const FALLBACK_PATH = text("{fallbackPlaceholder}");
const ACTIONS: readonly Action[] = [
  { name: "index", methods: ["GET"] },
  { name: "create", methods: ["GET"], suffix: "create" },
  { name: "store", methods: ["POST"] },
  { name: "show", methods: ["GET"], isMember: true },
  { name: "edit", methods: ["GET"], isMember: true, suffix: "edit" },
  { name: "update", methods: ["PUT", "PATCH"], isMember: true },
  { name: "destroy", methods: ["DELETE"], isMember: true },
];

interface Scope {
  router: Router;
  middleware: MiddlewareNames;
  guards: Step[];
  /** What `withoutMiddleware` takes off. */
  without: Skip[];
  namespace: string[];
  controller?: Term;
  /** What the groups around it, and the route itself, give to its name. */
  name: string;
  /** Whether the route itself is given a name. */
  isNamed?: boolean;
}

function addEndpoint(scope: Scope, call: Invocation, endpoint: Endpoint): void {
  const all = [...scope.guards, ...endpoint.guards ?? []];
  const isSame = (a: Step, b: Step) => a.name === b.name || (a.symbol !== undefined && a.symbol === b.symbol);
  const skipped = scope.without.filter(({ guard }) => all.some((step) => isSame(step, guard)));
  const guards = all.filter((step) => !skipped.some(({ guard }) => isSame(step, guard)));
  scope.router.endpoint(call, { ...endpoint, name: scope.isNamed ? scope.name : undefined, guards, skipped });
}

/** `photos.show`, unless `names` or `name` gives the resource or that action another. */
function resourceName(chain: Chain, resource: string, action: string): string {
  const [names] = chain.attribute("names");
  const single = chain.links.find(({ name, args }) => name === "name" && args.length === 2 && args[0].text === action);
  const given = single?.args[1] ?? names?.field(action);
  if (given) return given.text;
  const before = chain.links.flatMap(({ name, args }) => name === "name" && args.length === 1 ? args[0].text : []);
  const options = chain.links.flatMap(({ name, args }) =>
    name === "as" ? args[0]?.text ?? [] : args.flatMap((arg) => arg.field("as") ?? []).map(({ text }) => `${text}.`)
  );
  return [...before, ...options, names?.isText ? names.text : resource.split("/").at(-1), ".", action].join("");
}

class RouteFiles {
  readonly loaded = new Set<Unit>();
  readonly #open = new Set<Unit>();

  constructor(private readonly tracer: Tracer) {}

  readFile(scope: Scope, unit: Unit | undefined): void {
    if (!unit || this.#open.has(unit)) return;
    this.loaded.add(unit);
    this.#open.add(unit);
    this.#readBody(scope, unit);
    this.#open.delete(unit);
  }

  /** Reads a function, or the top level of a file, with the files that it requires. */
  #readBody(scope: Scope, unit: Unit, index?: number): void {
    const calls = this.tracer.callsIn(unit, index);
    this.readCalls(scope, calls);
    const { imports, functions, calls: all } = unit.body;
    imports.forEach(({ specifier, line }, position) => {
      const resolution = unit.resolutions[position];
      if (!specifier.startsWith("./") || resolution.is !== "namespace") return;
      const around = functions.findLastIndex(({ start, end }) => start <= line && line <= end);
      if (around === (index ?? -1)) this.readFile(scope, this.tracer.evaluator.index.unitsIn(resolution.namespace)[0]);
    });
    // The path in `require base_path(…)` is no import, and nothing is given it.
    const given = new Set(
      calls.flatMap(({ facts }) => facts.args.flatMap((arg) => arg.is === "call" ? all[arg.index] : [])),
    );
    for (const { name, facts, args: [path] } of calls) {
      if (name === "base_path" && path && !given.has(facts)) this.readFile(scope, this.#fileNamedBy(path));
    }
  }

  /** A closure or the name of a file. */
  #readGroup(scope: Scope, given: Term): void {
    const { expr, site } = given.origin;
    if (expr.is === "function") this.tracer.nested(() => this.#readBody(scope, site.unit, expr.index));
    else for (const file of given.items) this.readFile(scope, this.#fileNamedBy(file));
  }

  readCalls(scope: Scope, calls: readonly Invocation[]): void {
    for (const chain of chainsIn(calls)) {
      const start = chain.links[0].receiver?.value;
      if (start?.is === "external" && FACADE.test(start.name)) this.#readChain(scope, chain);
    }
  }

  /** `withRouting(web: …, api: …)` in `bootstrap/app.php`. */
  readBootstrap(scope: Scope, call: Invocation): void {
    for (const [name, prefix] of [["web", ""], ["api", call.option("apiPrefix")?.text ?? "api"]]) {
      const files = call.option(name);
      const guards = [...scope.guards, ...scope.middleware.named(name, call.cite)];
      if (files) this.#readGroup({ ...scope, router: scope.router.group(call, prefix), guards }, files);
    }
  }

  /** `base_path('routes/api.php')` or `__DIR__.'/api.php'`. */
  #fileNamedBy(term: Term): Unit | undefined {
    const tail = (term.call?.args[0] ?? term).text.split(DYNAMIC).at(-1)!;
    const { units } = this.tracer.evaluator.index;
    return foldersAbove(term.site.unit.path).map((folder) => units.get(joinPath(folder, tail))).find((unit) => unit);
  }

  #readChain(scope: Scope, chain: Chain): void {
    const prefix = chain.attribute("prefix").map(({ text }) => text).reduce(joinSegments, "");
    const namespace = [...scope.namespace, ...chain.attribute("namespace").flatMap(({ text }) => text.split("\\"))];
    const controller = chain.attribute("controller")[0] ?? scope.controller;
    const [first] = chain.links;
    const [own, skipped] = ["middleware", "withoutMiddleware"].map((it) =>
      scope.middleware.resolve(first.steps(chain.attribute(it)))
    );
    const attributes = {
      ...scope,
      namespace,
      controller,
      name: scope.name + chain.name,
      isNamed: chain.name !== "",
      guards: [...scope.guards, ...own],
      without: [...scope.without, ...skipped.map((guard) => ({ guard, cite: first.cite }))],
    };
    for (const call of chain.links) {
      const { name, args } = call;
      const inner = () => ({ ...attributes, router: scope.router.group(call, prefix) });
      const method = entryOf(METHODS, name);
      if (args.length === 0) continue;
      if (method) this.#addRoute(inner(), call, [method], args);
      else if (name === "match") this.#addRoute(inner(), call, methodsIn(args[0]), args.slice(1));
      else if (name === "resource" || name === "apiResource") {
        this.#addResource({ ...inner(), name: scope.name }, call, chain);
      } else if (name === "fallback") this.#addRoute(inner(), call, ["GET"], [call.term(FALLBACK_PATH), ...args]);
      else if (name === "group") this.#readGroup(inner(), args.at(-1)!);
    }
  }

  #addRoute(scope: Scope, call: Invocation, methods: string[], [path, given]: readonly Term[]): void {
    const target = given?.field("uses") ?? given;
    if (!target || target.isFunction || call.name === "view" || call.name === "redirect") {
      const handler = target?.isFunction ? target.step(call) : undefined;
      return addEndpoint(scope, call, { methods, path: path?.text ?? DYNAMIC, handler });
    }
    const [first, second] = target.items;
    const [named, method = "__invoke"] = first?.isText ? first.text.split("@") : [];
    const isOfGroup = scope.controller && first?.isText && !first.text.includes("@") && !second;
    const action = isOfGroup ? named : second?.text ?? method;
    this.#addAction(scope, call, methods, path.text, isOfGroup ? scope.controller : first, action);
  }

  #addResource(scope: Scope, call: Invocation, chain: Chain): void {
    const [name, controller] = call.args;
    const parameterOf = (segment: string) => `{${singular(segment.split("/").at(-1)!).replaceAll("-", "_")}}`;
    const segments = name.text.split(".");
    const base = segments.map((it, i) => i < segments.length - 1 ? `${it}/${parameterOf(it)}` : it).join("/");
    for (const { name: action, methods, isMember, suffix } of ACTIONS) {
      if (!isSelected(action, chain.attribute("only"), chain.attribute("except"))) continue;
      if (suffix && call.name === "apiResource") continue;
      const path = [base, isMember && parameterOf(segments.at(-1)!), suffix].filter(Boolean).join("/");
      const named = { ...scope, name: scope.name + resourceName(chain, name.text, action), isNamed: true };
      this.#addAction(named, call, methods, path, controller, action);
    }
  }

  #addAction(
    scope: Scope,
    call: Invocation,
    methods: readonly string[],
    path: string,
    named: Term | undefined,
    action: string,
  ): void {
    const written = named?.step(call).name.split("@")[0] ?? DYNAMIC;
    const controller = named?.isText ? this.#classNamed([...scope.namespace, ...written.split("\\")]) : named?.symbol;
    const handler = actionStep(controller, action, `${written}@${action}`, call);
    const guards = scope.middleware.resolve(controller ? controllerGuards(controller, action, this.tracer) : []);
    addEndpoint(scope, call, { methods, path, handler, guards });
  }

  /** Composer finds a class in the file that spells its name, but for the first segment. */
  #classNamed(segments: readonly string[]): LinkedSymbol | undefined {
    const ending = `/${segments.filter((segment) => segment !== "").slice(1).join("/")}.php`;
    const units = [...this.tracer.evaluator.index.units.values()].filter(({ path }) => path.endsWith(ending));
    return units.length === 1 ? controllerIn(units[0]) : undefined;
  }
}

function applicationFolder(path: string, { usage }: Tracer): string | undefined {
  return foldersAbove(path).find((folder) => usage.snapshot.files.has(joinPath(folder, "composer.json")));
}

/** Providers and the bootstrap file load the route files. Where one that nothing loads answers is not known. */
function scan(units: readonly Unit[], tracer: Tracer): void {
  const files = new RouteFiles(tracer);
  const homes = Map.groupBy(units, ({ path }) => applicationFolder(path, tracer));
  const namesIn = memoize((home: string | undefined) => new MiddlewareNames(homes.get(home)!, tracer));
  const scopeOf = ({ path }: Unit, kind: RouterKind): Scope => {
    const [cite, middleware] = [citeLine(path, 1), namesIn(applicationFolder(path, tracer))];
    const router = tracer.create(laravel, kind, { cite });
    return { router, middleware, guards: middleware.named(GLOBAL, cite), without: [], namespace: [], name: "" };
  };
  const isRouteFile = ({ path }: Unit) => /(?:^|\/)routes\//i.test(path);
  for (const unit of units.filter((it) => !isRouteFile(it))) {
    const scope = scopeOf(unit, "application");
    const calls = unit.body.calls.map((call) => tracer.invocation(unit, call));
    const groups = calls.filter(({ name }) => name === "group").flatMap(({ args }) => args.at(-1)?.body ?? []);
    const grouped = new Set(groups.map(({ facts }) => facts));
    files.readCalls(scope, calls.filter(({ facts }) => !grouped.has(facts)));
    for (const call of calls) if (call.name === "withRouting") files.readBootstrap(scope, call);
  }
  for (const unit of units.filter(isRouteFile)) {
    if (!files.loaded.has(unit)) files.readFile(scopeOf(unit, "part"), unit);
  }
}

export const laravel: Framework = {
  name: "Laravel",
  languages: ["PHP"],
  isImplied: (unit) =>
    isKernel(unit) ||
    unit.facts.calls.some(({ callee }) =>
      callee.is === "member" && (callee.name === "withRouting" || lastName(callee.of) === "Route")
    ),
  scan,
};
