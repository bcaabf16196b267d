/** Laravel's `Route` facade. Groups pass their attributes down to closures and files, so those are walked in turn. */

import { singular } from "../../../base/inflection.ts";
import { foldersAbove, joinPath } from "../../../base/paths.ts";
import { lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { entryOf, type Framework, joinSegments, lowerCase, perMethod, type RouterKind } from "../framework.ts";
import { methodsIn } from "../handlers.ts";
import { type Action, actionStep, controllerIn, isSelected } from "../resources.ts";
import type { Router } from "../router.ts";
import type { Invocation, Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC, type Step } from "../types.ts";

const METHODS = { ...perMethod(lowerCase, (method) => method), any: ANY_METHOD, view: "GET", redirect: ANY_METHOD };
const FACADE = /^\\?(?:Illuminate\W+Support\W+Facades\W+)?Route$/;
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
  namespace: string[];
  controller?: Term;
  /** What the groups around it, and the route itself, give to its name. */
  name: string;
  /** Whether the route itself is given a name. */
  isNamed?: boolean;
}

/** The calls of one statement, as `Route::prefix(…)->group(…)`, from first to last. */
class Chain {
  constructor(readonly links: readonly Invocation[]) {}

  /** What the links of this name are given, and the entry of that name in any array of options. */
  attribute(name: string): Term[] {
    return this.links.flatMap((link) =>
      link.name === name ? link.args : link.args.flatMap((arg) => arg.field(name) ?? [])
    );
  }

  /** What it adds to the names of its routes. */
  get name(): string {
    return ["as", "name"].flatMap((it) => this.attribute(it)).map(({ text }) => text).join("");
  }

  get guards(): Step[] {
    return this.links[0].steps(this.attribute("middleware"));
  }
}

function chainsIn(calls: readonly Invocation[]): Chain[] {
  const before = (call: Invocation) => call.receiver?.expr.is === "call" ? call.receiver.call : undefined;
  const continued = new Set(calls.map((call) => before(call)?.facts));
  return calls.filter(({ facts }) => !continued.has(facts)).map((last) => {
    const links = [last];
    for (let link = before(last); link; link = before(link)) links.unshift(link);
    return new Chain(links);
  });
}

/** The middleware that a controller's constructor sets for an action. */
function controllerGuards(controller: LinkedSymbol | undefined, action: string, tracer: Tracer): Step[] {
  const value = controller?.members.find(({ kind }) => kind === "constructor")?.definition.value;
  const calls = value?.is === "function" ? tracer.callsIn(controller!.unit, value.index) : [];
  return chainsIn(calls).flatMap((chain) => {
    const [first] = chain.links;
    const isOwn = first.name === "middleware" && first.receiver?.expr.is === "self";
    return isOwn && isSelected(action, chain.attribute("only"), chain.attribute("except"))
      ? first.steps(first.args.slice(0, 1))
      : [];
  });
}

function nameIn({ name, isNamed }: Scope): string | undefined {
  return isNamed ? name : undefined;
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
    this.readCalls(scope, this.tracer.callsIn(unit));
    unit.body.imports.forEach(({ specifier }, index) => {
      const resolution = unit.resolutions[index];
      if (!specifier.startsWith("./") || resolution.is !== "namespace") return;
      this.readFile(scope, this.tracer.evaluator.index.unitsIn(resolution.namespace)[0]);
    });
    this.#open.delete(unit);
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
      const router = scope.router.group(call, prefix, [{ name, cite: call.cite }]);
      for (const file of call.option(name)?.items ?? []) this.readFile({ ...scope, router }, this.#fileNamedBy(file));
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
    const attributes = { namespace, controller, name: scope.name + chain.name, isNamed: chain.name !== "" };
    for (const call of chain.links) {
      const { name, args } = call;
      const inner = () => ({ ...attributes, router: scope.router.group(call, prefix, chain.guards) });
      const method = entryOf(METHODS, name);
      if (args.length === 0) continue;
      if (method) this.#addRoute(inner(), call, [method], args);
      else if (name === "match") this.#addRoute(inner(), call, methodsIn(args[0]), args.slice(1));
      else if (name === "resource" || name === "apiResource") {
        this.#addResource({ ...inner(), name: scope.name }, call, chain);
      } else if (name === "group" && args.at(-1)!.isFunction) this.readCalls(inner(), args.at(-1)!.body);
      else if (name === "group") this.readFile(inner(), this.#fileNamedBy(args.at(-1)!));
    }
  }

  #addRoute(scope: Scope, call: Invocation, methods: string[], [path, given]: readonly Term[]): void {
    const target = given?.field("uses") ?? given;
    if (!target || target.isFunction || call.name === "view" || call.name === "redirect") {
      const handler = target?.isFunction ? target.step(call) : undefined;
      return void scope.router.endpoint(call, { methods, path: path?.text ?? DYNAMIC, name: nameIn(scope), handler });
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
    const guards = controllerGuards(controller, action, this.tracer);
    scope.router.endpoint(call, { methods, path, name: nameIn(scope), handler, guards });
  }

  /** Composer finds a class in the file that spells its name, but for the first segment. */
  #classNamed(segments: readonly string[]): LinkedSymbol | undefined {
    const ending = `/${segments.filter((segment) => segment !== "").slice(1).join("/")}.php`;
    const units = [...this.tracer.evaluator.index.units.values()].filter(({ path }) => path.endsWith(ending));
    return units.length === 1 ? controllerIn(units[0]) : undefined;
  }
}

/** Providers and the bootstrap file load the route files. Where one that nothing loads answers is not known. */
function scan(units: readonly Unit[], tracer: Tracer): void {
  const files = new RouteFiles(tracer);
  const scopeOf = ({ path }: Unit, kind: RouterKind): Scope => (
    { router: tracer.create(laravel, kind, { cite: { path, start: 1, end: 1 } }), namespace: [], name: "" }
  );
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
  isImplied: ({ facts }) =>
    facts.calls.some(({ callee }) =>
      callee.is === "member" && (callee.name === "withRouting" || lastName(callee.of) === "Route")
    ),
  scan,
};
