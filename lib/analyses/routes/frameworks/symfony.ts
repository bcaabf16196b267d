/** Symfony's `#[Route]` attributes. */

import { citeLine } from "../../../base/cite.ts";
import { lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { annotationsOn, classesIn, declaredBy, isConcrete } from "../annotations.ts";
import { type Framework, joinKeepingSlash } from "../framework.ts";
import { methodsIn } from "../handlers.ts";
import type { Router } from "../router.ts";
import { type Invocation, stepOf, type Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD } from "../types.ts";
import { addConfiguredRoute, mountImported } from "./symfony_files.ts";
import { guardsOf } from "./symfony_guards.ts";

function routesOn(symbol: LinkedSymbol, tracer: Tracer): (Invocation | undefined)[] {
  return annotationsOn(symbol, tracer).filter(({ name }) => name === "Route").map(({ call }) => call);
}

/** A path may be given for each locale. One for all has the key `""`. */
function pathsIn(route: Invocation | undefined): Map<string, string> {
  const path = route?.option("path", 0)?.origin;
  if (path?.expr.is !== "record") return new Map([["", path?.text ?? ""]]);
  return new Map(path.expr.fields.map(([locale, value]) => [locale, path.beside(value).text]));
}

function pathsOf(shared: Invocation | undefined, route: Invocation | undefined): string[] {
  const [prefixes, paths] = [pathsIn(shared), pathsIn(route)];
  return [...prefixes].flatMap(([outer, prefix]) =>
    [...paths].filter(([inner]) => outer === "" || inner === "" || outer === inner).map(([, path]) => prefix + path)
  );
}

/** `"GET"`, or `Request::METHOD_GET`. */
function methodsOf(term: Term): string[] {
  return /^METHOD_(\w+)/.exec(lastName(term.expr) ?? "")?.slice(1) ?? methodsIn(term);
}

/** `App\Controller\BlogController::indexAction` is `app_blog_index`. */
function defaultName(type: LinkedSymbol, method: LinkedSymbol, position: number): string {
  const namespace = type.definition.package ?? type.facts.package;
  const parts = [...namespace?.split(/[.\\]/) ?? [], type.name, method.name];
  const name = parts.join("_").toLowerCase().replaceAll(/(?:bundle|controller)_/g, "_");
  const short = /(?:Action|_action)$/.test(method.name) ? name.slice(0, -"action".length) : name;
  return (short + (position > 0 ? `_${position}` : "")).replaceAll("__", "_");
}

function routerOf(type: LinkedSymbol, tracer: Tracer): Router | undefined {
  const members = tracer.classesOf(type).flatMap((ancestor) => ancestor.members);
  const visible = members.filter((member) => members.find(({ name }) => name === member.name) === member);
  const onClass = routesOn(type, tracer);
  const onMethods = visible.map((member) => ({ member, routes: routesOn(member, tracer) }))
    .filter(({ routes }) => routes.length > 0);
  // The class's attribute is a prefix; or, where no method has one, the route of `__invoke`.
  const invoked = visible.filter(({ name }) => name === "__invoke").map((member) => ({ member, routes: onClass }));
  const [shared, actions] = onMethods.length > 0 ? [onClass[0], onMethods] : [undefined, invoked];
  if (actions.length === 0) return undefined;

  const router = tracer.create(symfony, "application", declaredBy(type));
  for (const { member, routes } of actions) {
    let unnamed = 0;
    for (const route of routes) {
      const listed = [shared, route].flatMap((it) => it?.option("methods")?.items ?? []);
      const ownName = route?.option("name", 1)?.text ?? defaultName(type, member, unnamed++);
      const endpoint = {
        methods: listed.length > 0 ? listed.flatMap(methodsOf) : [ANY_METHOD],
        name: (shared?.option("name", 1)?.text ?? "") + ownName,
        handler: stepOf(member),
        guards: guardsOf(type, member, tracer),
      };
      for (const path of pathsOf(shared, route)) router.endpoint(declaredBy(member), { ...endpoint, path });
    }
  }
  return router;
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  const controllers = classesIn(units).filter(isConcrete).flatMap((type) => routerOf(type, tracer) ?? []);
  const files = [...Map.groupBy(tracer.usage.catalog.routes, ({ cite }) => cite.path)].map(([path, routes]) => (
    { router: tracer.create(symfony, "application", { cite: citeLine(path, 1) }), routes }
  ));
  const all = [...controllers, ...files.map(({ router }) => router)];
  for (const { router, routes } of files) {
    for (const route of routes) {
      if (route.imports === undefined) addConfiguredRoute(router, route, tracer);
      else mountImported(router, route, all);
    }
  }
}

export const symfony: Framework = {
  name: "Symfony",
  languages: ["PHP"],
  modules: /^Symfony\.(?:Component\.Routing\.(?:Attribute|Annotation)|Bundle\.FrameworkBundle)\b/,
  scan,
  join: joinKeepingSlash,
};
