/** ASP.NET Core: controllers that are routed by attributes, and minimal APIs. */

import { citeLine } from "../../../base/cite.ts";
import { lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { instanceOf } from "../../../link/values.ts";
import { type Annotation, annotationsOn, classesIn, declaredBy } from "../annotations.ts";
import { entryOf, type Framework, joinSegments, perMethod, type RouterMethod, titleCase } from "../framework.ts";
import { methodsIn } from "../handlers.ts";
import { type Invocation, stepOf } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC, type Step } from "../types.ts";

const ATTRIBUTES = perMethod((method) => `Http${titleCase(method)}`, (method) => method);
const GUARDS = ["Authorize", "AllowAnonymous", "ValidateAntiForgeryToken", "ServiceFilter", "TypeFilter"];
const CONVENTIONS = [
  "RequireAuthorization",
  "AllowAnonymous",
  "RequireRateLimiting",
  "RequireCors",
  "AddEndpointFilter",
];
/** Conventions that only describe an endpoint, and may stand before one that guards it. */
const DESCRIPTIONS = [
  "WithName",
  "WithTags",
  "WithSummary",
  "WithDescription",
  "WithOpenApi",
  "Produces",
  "ProducesProblem",
  "Accepts",
];

function attributesOn(symbol: LinkedSymbol, tracer: Tracer): Annotation[] {
  return annotationsOn(symbol, tracer).map((it) => ({ ...it, name: it.name.replace(/Attribute$/, "") }));
}

const templateOf = ({ call }: Annotation) => call?.option("template", 0)?.text;

function guardsOn(symbol: LinkedSymbol, tracer: Tracer): Step[] {
  return attributesOn(symbol, tracer).filter(({ name }) => GUARDS.includes(name)).map(({ name, term, call }) => {
    const line = "line" in term.expr ? term.expr.line : symbol.start;
    return { name, cite: call?.cite ?? citeLine(symbol.path, line) };
  });
}

/** An `Http…` attribute without a template takes those of the action's `Route` attributes. */
function templatesOf(attributes: readonly Annotation[]): { method: string; template: string }[] {
  const routes = attributes.filter(({ name }) => name === "Route").flatMap((it) => templateOf(it) ?? []);
  const verbs = attributes.filter(({ name }) => entryOf(ATTRIBUTES, name));
  if (verbs.length === 0) return routes.map((template) => ({ method: ANY_METHOD, template }));
  return verbs.flatMap((verb) => {
    const own = templateOf(verb);
    const templates = own !== undefined ? [own] : routes.length > 0 ? routes : [""];
    return templates.map((template) => ({ method: ATTRIBUTES[verb.name], template }));
  });
}

function addController(type: LinkedSymbol, tracer: Tracer): void {
  if (/\babstract\b/.test(type.signature) || type.kind !== "class") return;
  const lineage = tracer.evaluator.members.lineage(instanceOf(type)).flatMap((it) => it.is === "instance" ? it.of : []);
  const named = (name: string) =>
    lineage.map((it) => attributesOn(it, tracer).filter((attribute) => attribute.name === name))
      .find(({ length }) => length > 0)?.flatMap((it) => templateOf(it) ?? []);
  const prefixes = named("Route");
  const router = tracer.create(aspnet, "application", declaredBy(type));
  router.guard(declaredBy(type), lineage.toReversed().flatMap((it) => guardsOn(it, tracer)));

  for (const action of lineage.flatMap(({ members }) => members)) {
    const tokens: Record<string, string | undefined> = {
      controller: type.name.replace(/Controller$/, ""),
      action: action.name.replace(/Async$/, ""),
      area: named("Area")?.[0],
    };
    for (const { method, template } of templatesOf(attributesOn(action, tracer))) {
      // With no template at all, the patterns that the application maps decide.
      const starts = /^~?\//.test(template) ? [""] : prefixes ?? [template === "" ? DYNAMIC : ""];
      for (const start of starts) {
        const path = joinSegments(start, template.replace(/^~/, "")).replace(/^~/, "")
          .replaceAll(/\[(controller|action|area)\]/gi, (_, token) => tokens[token.toLowerCase()] ?? DYNAMIC);
        const guards = guardsOn(action, tracer);
        router.endpoint(declaredBy(action), { methods: [method], path, handler: stepOf(action), guards });
      }
    }
  }
}

/** Each endpoint is a group of its own, so that the conventions which follow it apply to it alone. */
const map = (methodsOf: (call: Invocation) => string[]): RouterMethod => (router, call) => {
  const { args } = call;
  if (args.length < 2) return;
  const endpoint = { methods: methodsOf(call), path: "", handler: args.at(-1)!.step(call) };
  return router.group(call, args[0].text).endpoint(call, endpoint);
};

const convention: RouterMethod = (router, call) => router.guard(call, [{ name: call.name!, cite: call.cite }]);
const create = (call: Invocation) => call.tracer.create(aspnet, "application", call);
const MAPS = perMethod((method) => `Map${titleCase(method)}`, (method) => map(() => [method]));

function usesRouting({ facts }: Unit): boolean {
  return facts.calls.some(({ callee }) =>
    /^(?:Map(?:Get|Post|Put|Patch|Delete|Group)|CreateBuilder|Http[A-Z]\w+|Route)$/.test(lastName(callee) ?? "")
  ) ||
    facts.definitions.some(({ name, kind }) => kind === "class" && name.endsWith("Controller"));
}

export const aspnet: Framework = {
  name: "ASP.NET",
  languages: ["C#"],
  modules: /^Microsoft\.AspNetCore\.(?:Mvc|Builder|Routing)(?=\.|$)/,
  // The web SDK imports its namespaces for every file.
  isImplied: usesRouting,
  functions: {
    "WebApplication.Create": create,
    "WebApplication.CreateBuilder().Build": create,
    "WebApplication.CreateSlimBuilder().Build": create,
  },
  types: { WebApplication: "application", IEndpointRouteBuilder: "part", RouteGroupBuilder: "part" },
  methods: {
    ...MAPS,
    Map: map(() => [ANY_METHOD]),
    MapMethods: map((call) => methodsIn(call.args[1])),
    MapGroup: (router, call) => router.group(call, call.args[0]?.text ?? ""),
    ...Object.fromEntries(CONVENTIONS.map((name) => [name, convention])),
    ...Object.fromEntries(DESCRIPTIONS.map((name): [string, RouterMethod] => [name, (router) => router])),
  },
  scan(units, tracer) {
    for (const type of classesIn(units)) addController(type, tracer);
  },
  guards: "all",
};
