/** JAX-RS, as Jersey, RESTEasy, Quarkus and Dropwizard serve it. */

import { memoize } from "../../../base/collections.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../../../link/units.ts";
import { siteOf } from "../../../link/values.ts";
import { Lookup } from "../../lookup.ts";
import { type Annotation, annotationsOn, classesIn, declaredBy, isConcrete } from "../annotations.ts";
import { type Framework, HTTP_METHODS } from "../framework.ts";
import type { Router } from "../router.ts";
import { stepOf } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import type { Step } from "../types.ts";

/** A method's own replace those of its class. */
const ACCESS_RULES = ["RolesAllowed", "DenyAll", "PermitAll", "Authenticated", "PermissionsAllowed"];
const REQUEST_FILTER = /\bContainerRequestFilter\b/;

function find(annotations: readonly Annotation[], wanted: string): Annotation | undefined {
  return annotations.find(({ name }) => name === wanted);
}

function pathIn(annotations: readonly Annotation[], name = "Path"): string | undefined {
  return find(annotations, name)?.call?.option("value", 0)?.text;
}

class Resources {
  readonly #routers = new Map<LinkedSymbol, Router>();
  readonly #filters: LinkedSymbol[];

  constructor(classes: readonly LinkedSymbol[], private readonly tracer: Tracer) {
    const lookup = new Lookup(tracer.evaluator);
    this.#filters = classes.filter(isConcrete).filter((type) =>
      lookup.outsideBases(type).some((base) => REQUEST_FILTER.test(base))
    );
  }

  readonly annotations = memoize((symbol: LinkedSymbol) => annotationsOn(symbol, this.tracer));

  /** The codebase's own annotations on a definition that tie filters to resources. */
  #bindingsOn(symbol: LinkedSymbol): LinkedSymbol[] {
    return (symbol.definition.decorators ?? []).flatMap((decorator) => {
      const term = this.tracer.term(decorator, siteOf(symbol));
      const type = (decorator.is === "call" ? term.call!.callee : term).symbol;
      return type && find(this.annotations(type), "NameBinding") ? type : [];
    });
  }

  /** A filter without bindings applies everywhere. One that is no `@Provider` must be registered by code. */
  #filtersFor(holders: readonly LinkedSymbol[]): Step[] {
    const bound = holders.flatMap((holder) => this.#bindingsOn(holder));
    return this.#filters.filter((filter) => this.#bindingsOn(filter).every((it) => bound.includes(it))).map(
      (filter) => {
        const step = stepOf(filter);
        if (find(this.annotations(filter), "Provider")) return step;
        return { ...step, name: `${step.name} (if registered)`, isConditional: true };
      },
    );
  }

  /** Those of the first holder that has any. */
  #accessRules(holders: readonly LinkedSymbol[]): Step[] {
    for (const holder of holders) {
      const rules = this.annotations(holder).filter(({ name }) => ACCESS_RULES.includes(name));
      const cite = { path: holder.path, start: holder.start, end: holder.start };
      if (rules.length > 0) return rules.map(({ name }) => ({ name, cite }));
    }
    return [];
  }

  /** The endpoints of a class, below its own path. A method without annotations has those of what it overrides. */
  routerOf(type: LinkedSymbol): Router {
    const known = this.#routers.get(type);
    if (known) return known;
    const router = this.tracer.create(jaxRs, "part", declaredBy(type));
    this.#routers.set(type, router);
    const members = this.tracer.classesOf(type).flatMap((ancestor) => ancestor.members);
    const signatureOf = (member: LinkedSymbol) => `${member.name} ${functionOf(member)?.parameters.length}`;
    for (const versions of Map.groupBy(members, signatureOf).values()) {
      const annotated = versions.filter((member) => this.#isResourceMethod(member));
      const nearest = annotated.filter(({ owner }) => owner === annotated[0].owner);
      for (const declared of nearest) {
        this.#add(router, type, declared, declared.owner === versions[0].owner ? declared : versions[0]);
      }
    }
    return router;
  }

  #isResourceMethod(member: LinkedSymbol): boolean {
    return this.annotations(member).some(({ name }) => name === "Path" || HTTP_METHODS.includes(name));
  }

  /** A method with a path and no verb locates a subresource: the class that it returns. */
  #add(router: Router, type: LinkedSymbol, declared: LinkedSymbol, handler: LinkedSymbol): void {
    const annotations = this.annotations(declared);
    const path = pathIn(annotations) ?? "";
    const methods = annotations.map(({ name }) => name).filter((name) => HTTP_METHODS.includes(name));
    if (methods.length > 0) {
      const holders = [handler, declared, type, declared.owner!];
      const guards = [...this.#filtersFor(holders), ...this.#accessRules(holders)];
      router.endpoint(declaredBy(declared), { methods, path, handler: stepOf(handler), guards });
      return;
    }
    const returns = functionOf(handler)?.returns;
    const located = returns && this.tracer.term(returns, siteOf(handler)).symbol;
    if (located) {
      router.mount(declaredBy(declared), { router: this.routerOf(located), path, guards: [stepOf(handler)] });
    }
  }
}

/** The one class with an `@ApplicationPath` in the module of a resource, or else in the codebase. */
function applicationOf({ path }: LinkedSymbol, applications: readonly LinkedSymbol[]): LinkedSymbol | undefined {
  const moduleOf = (file: string) => /^(?:.*\/)?(?=src\/)/.exec(file)?.[0];
  const own = applications.filter((application) => moduleOf(application.path) === moduleOf(path));
  const candidates = own.length > 0 ? own : applications;
  return candidates.length === 1 ? candidates[0] : undefined;
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  const users = classesIn(units);
  const resources = new Resources(users, tracer);
  const applications = users.filter((type) => find(resources.annotations(type), "ApplicationPath"));
  // What implements an annotated interface need not import the framework.
  const hasContracts = users.some((type) => type.kind === "interface" && find(resources.annotations(type), "Path"));
  const family = [...tracer.evaluator.index.units.values()].filter((unit) => unit.family === units[0].family);
  for (const type of hasContracts ? classesIn(family) : users) {
    // An interface that nothing implements is a client's.
    if (!isConcrete(type)) continue;
    const path = pathIn(tracer.classesOf(type).flatMap(resources.annotations));
    if (path === undefined) continue;
    const application = applicationOf(type, applications);
    const root = tracer.create(jaxRs, "application", declaredBy(type));
    const prefix = application && pathIn(resources.annotations(application), "ApplicationPath");
    const parent = application ? root.group(declaredBy(application), prefix ?? "") : root;
    parent.mount(declaredBy(type), { router: resources.routerOf(type), path });
  }
}

export const jaxRs: Framework = {
  name: "JAX-RS",
  languages: ["Java", "Kotlin"],
  modules: /^(?:jakarta|javax)\.ws\.rs\b/,
  scan,
};
