/** Which frameworks a codebase uses, in which files, and which of their names a value is. */

import { firstOf, memoize } from "../../base/collections.ts";
import { folderOf, isWithin } from "../../base/paths.ts";
import type { Catalog } from "../../catalog/types.ts";
import { lastName } from "../../languages/expr.ts";
import { isProductCode, type Snapshot } from "../../snapshot/types.ts";
import type { Evaluator } from "../linker/evaluator.ts";
import { isInTestItem, type LinkedSymbol, type Unit } from "../linker/units.ts";
import { instanceOf, optionsOf, type Value } from "../linker/values.ts";
import { entryOf, type Framework } from "./framework.ts";
import type { Route } from "./types.ts";

/** One of a framework's names, such as `Router` or `Router.new`. */
export interface Identity {
  framework: Framework;
  name: string;
}

export class Identities {
  /** The files that use each framework. One that is not used has no entry. */
  readonly users = new Map<Framework, Unit[]>();
  /** The folder of each framework whose own source is in the codebase. */
  readonly #homes = new Map<Framework, string>();
  readonly #methods: ReadonlySet<string | undefined>;
  readonly #traced: ReadonlySet<Unit>;

  constructor(
    frameworks: readonly Framework[],
    private readonly evaluator: Evaluator,
    readonly snapshot: Snapshot,
    readonly catalog: Catalog,
  ) {
    const byLanguage = Map.groupBy(evaluator.names.units.values(), ({ path }) => snapshot.files.get(path)!.language);
    const unitsOf = ({ languages }: Framework) => languages.flatMap((language) => byLanguage.get(language) ?? []);
    for (const framework of frameworks) {
      const home = framework.package && catalog.packages.find(({ name }) => name?.value === framework.package);
      if (home) this.#homes.set(framework, home.root);
      const users = unitsOf(framework).filter((unit) => this.#uses(unit, framework));
      if (users.length > 0) this.users.set(framework, users);
    }
    const traced = [...this.users.keys()].filter(({ methods }) => methods);
    this.#methods = new Set(traced.flatMap(({ methods }) => Object.keys(methods!)));
    this.#traced = new Set(traced.flatMap((framework) => this.#near(framework, unitsOf(framework))));
  }

  #uses(unit: Unit, framework: Framework): boolean {
    const home = this.#homes.get(framework);
    if (home !== undefined && isWithin(home, unit.path)) return !this.#isPartOf(framework, unit.path);
    const isImported = unit.facts.imports.some(({ specifier }) => framework.modules?.test(specifier));
    return isImported || (framework.isImplied?.(unit) ?? false);
  }

  #isPartOf(framework: Framework, path: string): boolean {
    const home = this.#homes.get(framework);
    return home !== undefined && isWithin(home, path) && isProductCode(this.snapshot.files.get(path)!);
  }

  /** The files worth reading: those that make or fill a router, and those that may pass one between them. */
  #near(framework: Framework, units: readonly Unit[]): Unit[] {
    const callsMethod = ({ facts }: Unit) =>
      facts.calls.some(({ callee }) => entryOf(framework.methods, lastName(callee)));
    const makesRouter = (unit: Unit) =>
      unit.facts.calls.some(({ callee, within }) => {
        const identity = this.of(this.evaluator.value(callee, { unit, within }));
        return identity?.framework === framework && entryOf(framework.functions, identity.name);
      });
    const makers = this.users.get(framework)!.filter((unit) => callsMethod(unit) || makesRouter(unit));
    if (makers.length === 0) return [];
    const paths = new Set(makers.map(({ path }) => path));
    const folders = new Set(makers.map(({ path }) => folderOf(path)));
    const importsMaker = ({ resolutions }: Unit) =>
      resolutions.some((it) => it.is === "namespace" && it.namespace.files.some((path) => paths.has(path)));
    return units.filter((unit) =>
      !this.isFrameworkSource(unit) &&
      (folders.has(folderOf(unit.path)) || importsMaker(unit) || callsMethod(unit))
    );
  }

  /** Whether a file belongs to a framework itself, whose workings declare no routes. */
  isFrameworkSource({ path }: Unit): boolean {
    return this.#homes.keys().some((framework) => this.#isPartOf(framework, path));
  }

  isTraced(unit: Unit): boolean {
    return this.#traced.has(unit);
  }

  /** Whether the routers of any framework in use have a method of this name. */
  isRouterMethod(name: string | undefined): boolean {
    return this.#methods.has(name);
  }

  roleOf(path: string, line?: number): Route["role"] {
    if (line !== undefined && isInTestItem(this.evaluator.names.units.get(path), line)) return "test";
    const { role, purpose } = this.snapshot.files.get(path) ?? {};
    if (role === "test" || purpose === "fixture" || purpose === "benchmark") return "test";
    return role === "example" ? role : "product";
  }

  /** Whether a call from one file shows how a function of another is used. A test's does not, of the product's. */
  speaksFor(caller: Unit, callee: Unit): boolean {
    return [this.roleOf(callee.path), "product"].includes(this.roleOf(caller.path));
  }

  /** The framework's function or class that a value is, or that it is a subclass of. */
  of(value: Value): Identity | undefined {
    return firstOf(optionsOf(value), (option) => {
      if (option.is === "external") return this.#outside(option.name);
      if (option.is !== "symbols") return undefined;
      const [symbol] = option.group;
      return symbol.kind === "class" ? this.ofType(instanceOf(symbol)) : this.#inside(symbol);
    });
  }

  /** The framework's type that a value has. */
  ofType(value: Value): Identity | undefined {
    return firstOf(
      optionsOf(value),
      (option) =>
        firstOf(option.is === "instance" ? this.evaluator.members.lineage(option) : [option], (type) => {
          if (type.is === "instance") return this.#inside(type.of);
          return type.is === "external" && type.name.endsWith(")")
            ? this.#outside(type.name.replace(/\(\)$/, ""))
            : undefined;
        }),
    );
  }

  readonly #outside = memoize((written: string): Identity | undefined => {
    const name = written.replaceAll(/::|\\/g, ".");
    return firstOf(this.users.keys(), (framework) => {
      const module = framework.modules?.exec(name);
      if (module) return { framework, name: name.slice(module[0].length).replace(/^\./, "") };
      const isKnown = entryOf(framework.functions, name) || entryOf(framework.types, name);
      return framework.isImplied && name !== "" && isKnown ? { framework, name } : undefined;
    });
  });

  #inside({ path, name, owner }: LinkedSymbol): Identity | undefined {
    const framework = owner ? undefined : this.#homes.keys().find((it) => this.#isPartOf(it, path));
    return framework && { framework, name };
  }
}
