import { folderOf, isWithin } from "../../../base/paths.ts";
import { lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol, Unit } from "../../linker/units.ts";
import { type Annotation, annotationsOn, classesIn, declaredBy } from "../annotations.ts";
import { covers } from "../flatten.ts";
import { entryOf, type Framework, joinSegments, perMethod, titleCase } from "../framework.ts";
import type { Router } from "../router.ts";
import { type Invocation, stepOf, type Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, type Step } from "../types.ts";

const METHODS = { ...perMethod(titleCase, (method) => method), All: ANY_METHOD, Sse: "GET" };

function pathsIn(given: Term | undefined): string[] {
  const paths = given?.origin.expr.is === "record" ? given.field("path") : given;
  return paths?.items.map(({ text }) => text) ?? [""];
}

function guardsIn(annotations: readonly Annotation[]): Step[] {
  return annotations.flatMap(({ name, call }) => name === "UseGuards" && call ? call.steps(call.args) : []);
}

const SETTINGS = ["setGlobalPrefix", "useGlobalGuards", "forRoutes"];

/** The calls on the application or on a middleware consumer that bear on routes. */
function settingsIn(unit: Unit, tracer: Tracer): Invocation[] {
  return unit.facts.calls.filter(({ callee }) => SETTINGS.includes(lastName(callee) ?? ""))
    .map((call) => tracer.invocation(unit, call))
    .filter(({ receiver }) => receiver && tracer.identities.ofType(receiver.value)?.framework === nestjs);
}

/** Whether `forRoutes` or `exclude` names an endpoint: by its controller, or by path and perhaps method. */
function names(call: Invocation, controller: LinkedSymbol, method: string, path: string): boolean {
  return call.args.some((target) => {
    if (target.symbol?.kind === "class") return target.symbol === controller;
    const given = target.field("method")?.expr;
    const pattern = (target.field("path") ?? target).text.replace(/\(\.\*\)|\{?\*\w*\}?/, "*");
    const isExact = !target.isText && !pattern.endsWith("*");
    const isOfMethod = !given || [method, "ALL"].includes(lastName(given) ?? "");
    return isOfMethod && covers({ path: pattern.replace(/\*$/, ""), isExact }, path);
  });
}

/** The middleware that `consumer.apply(…).exclude(…).forRoutes(…)` puts before an endpoint. */
function middlewareOf(binding: Invocation, controller: LinkedSymbol, method: string, path: string): Step[] {
  const before = binding.receiver?.call;
  const isExcluded = before?.name === "exclude" && names(before, controller, method, path);
  const applying = before?.name === "exclude" ? before.receiver?.call : before;
  if (applying?.name !== "apply" || isExcluded || !names(binding, controller, method, path)) return [];
  return applying.steps(applying.args);
}

/** A controller belongs to the application that starts in a folder above it. */
function applicationAround(type: LinkedSymbol, settings: readonly Invocation[], tracer: Tracer): Router {
  const own = settings.filter(({ cite }) => isWithin(folderOf(cite.path), type.path));
  const application = tracer.create(nestjs, "application", declaredBy(type));
  for (const call of own) if (call.name === "useGlobalGuards") application.guard(call, call.steps(call.args));
  const prefix = own.find(({ name }) => name === "setGlobalPrefix");
  return prefix ? application.group(prefix, prefix.args[0]?.text ?? "") : application;
}

function addController(type: LinkedSymbol, settings: readonly Invocation[], tracer: Tracer): void {
  const shared = annotationsOn(type, tracer);
  const controller = shared.find(({ name }) => name === "Controller");
  if (!controller) return;
  const router = applicationAround(type, settings, tracer);
  const bindings = settings.filter(({ name }) => name === "forRoutes");
  const prefixes = pathsIn(controller.call?.args[0]);
  for (const member of type.members) {
    const own = annotationsOn(member, tracer);
    for (const { name, call } of own) {
      const method = entryOf(METHODS, name);
      if (!method) continue;
      for (const path of prefixes.flatMap((prefix) => pathsIn(call?.args[0]).map((it) => joinSegments(prefix, it)))) {
        const middleware = bindings.flatMap((binding) => middlewareOf(binding, type, method, path));
        const guards = [...middleware, ...guardsIn([...shared, ...own])];
        router.endpoint(declaredBy(member), { methods: [method], path, handler: stepOf(member), guards });
      }
    }
  }
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  const settings = units.filter(({ path }) => tracer.identities.roleOf(path) !== "test")
    .flatMap((unit) => settingsIn(unit, tracer));
  for (const type of classesIn(units)) addController(type, settings, tracer);
}

export const nestjs: Framework = {
  name: "NestJS",
  languages: ["JavaScript", "TypeScript"],
  modules: /^@nestjs\/(?:common|core|platform-\w+)(?=\.|$)/,
  scan,
};
