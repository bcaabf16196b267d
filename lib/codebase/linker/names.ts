/** Looks names up at the top level of files and in namespaces: through imports, re-exports and wildcards. */

import { firstOf, memoize } from "../../base/collections.ts";
import type { Expr, Sort } from "../../languages/expr.ts";
import { type Export, MODULE_VALUE, WHOLE_MODULE } from "../../languages/facts.ts";
import type { Meaning, Namespace } from "../../languages/linking.ts";
import type { FileValues } from "./file_values.ts";
import { Guard } from "./guard.ts";
import { type LinkedSymbol, symbolsOf, type Unit } from "./units.ts";
import { external, NOT_KNOWN, type Site, type Value } from "./values.ts";

/** What lookup needs of evaluation, since an export may be any expression. */
export interface Evaluation {
  knownIn(unit: Unit): FileValues;
  denote(expr: Expr, site: Site): Value;
  member(of: Value, name: string): Value | undefined;
}

/** An imported name, and the import it comes by. */
export interface ImportBinding {
  index: number;
  imported: string;
  line: number;
}

export class Names {
  readonly #inNamespace = memoize((_: Namespace) => new Guard<string, Value | undefined>(undefined));

  constructor(readonly units: ReadonlyMap<string, Unit>, private readonly evaluation: Evaluation) {}

  /** The definitions at the top level of a file, by name. */
  readonly definedIn = memoize((unit: Unit): Map<string, LinkedSymbol[]> =>
    Map.groupBy(
      symbolsOf(unit).filter(({ definition }) => definition.within === undefined && !definition.owner),
      ({ name }) => name,
    )
  );

  /** What a file's imports bind, by local name. */
  readonly importedBy = memoize((unit: Unit): Map<string, ImportBinding> => {
    const bindings = new Map<string, ImportBinding>();
    unit.facts.imports.forEach(({ names }, index) => {
      const resolution = unit.resolutions[index];
      const implied = resolution.is === "namespace"
        ? resolution.namespace.name
        : resolution.is === "external"
        ? resolution.binds
        : undefined;
      for (const { imported, local = implied, line } of names) {
        if (local && !bindings.has(local)) bindings.set(local, { index, imported, line });
      }
    });
    return bindings;
  });

  readonly exportedBy = memoize((unit: Unit): Map<string, Export> =>
    new Map(unit.facts.exports.map((exported) => [exported.name, exported]))
  );

  readonly #definedAcross = memoize((namespace: Namespace): Map<string, LinkedSymbol[]> => {
    const symbols = this.unitsOf(namespace).flatMap((unit) =>
      namespace.definitionsIn?.(unit.path).map((index) => unit.symbols[index]) ??
        [...this.definedIn(unit).values()].flat()
    );
    return Map.groupBy(symbols, ({ name }) => name);
  });

  unitsOf(namespace: Namespace): Unit[] {
    return namespace.files.flatMap((path) => this.units.get(path) ?? []);
  }

  /** The module that a file's import names. */
  module(unit: Unit, index: number): Value {
    const resolution = unit.resolutions[index];
    if (resolution.is === "namespace") return { is: "module", namespace: resolution.namespace };
    return resolution.is === "external" ? external(unit.facts.imports[index].specifier) : NOT_KNOWN;
  }

  /** What `name` means at the top level of a file; undefined when nothing in the codebase gives it a meaning. */
  inFile(unit: Unit, name: string): Value | undefined {
    return this.evaluation.knownIn(unit).names.remember(name, () => {
      const group = this.definedIn(unit).get(name);
      if (group) return { is: "symbols", group };
      const binding = this.importedBy(unit).get(name);
      if (binding) return this.#imported(unit, binding);
      const namespaces = [...unit.rules.ambient?.(unit.path) ?? [], ...this.namespacesOf(unit, "isWildcard")];
      return firstOf(namespaces, (namespace) => this.inNamespace(namespace, name));
    });
  }

  /** Every meaning that `name` has at the top level of a file, nearest first, for callers that choose among them. */
  allInFile(unit: Unit, name: string): readonly Value[] {
    return this.evaluation.knownIn(unit).allNames.remember(name, () => {
      const group = this.definedIn(unit).get(name);
      const binding = this.importedBy(unit).get(name);
      const namespaces = [...unit.rules.ambient?.(unit.path) ?? [], ...this.namespacesOf(unit, "isWildcard")];
      return [
        ...group ? [{ is: "symbols", group } as const] : [],
        ...binding ? [this.#imported(unit, binding)] : [],
        ...namespaces.flatMap((namespace) => this.inNamespace(namespace, name) ?? []),
      ];
    });
  }

  #imported(unit: Unit, { index, imported }: ImportBinding): Value {
    const module = this.module(unit, index);
    if (imported === WHOLE_MODULE || (imported === "default" && module.is === "external")) return module;
    return this.evaluation.member(module, imported) ?? NOT_KNOWN;
  }

  /** The namespaces that a file takes in, or passes on, whole. */
  namespacesOf(unit: Unit, how: "isWildcard" | "isReexport"): Namespace[] {
    return unit.resolutions.flatMap((resolution, index) =>
      resolution.is === "namespace" && unit.facts.imports[index][how] ? resolution.namespace : []
    );
  }

  /** The value of what a language's own lookup has found. */
  meant(meaning: Meaning): Value {
    if (meaning.is === "namespace") return { is: "module", namespace: meaning.namespace };
    if (meaning.is !== "definitions") return meaning.is === "external" ? external(meaning.name) : NOT_KNOWN;
    return { is: "symbols", group: meaning.places.map(({ path, index }) => this.units.get(path)!.symbols[index]) };
  }

  /** What a namespace offers under `name`. */
  inNamespace(namespace: Namespace, name: string, sort?: Sort): Value | undefined {
    if (namespace.find) {
      const meaning = namespace.find(name, sort);
      return meaning && this.meant(meaning);
    }
    const offered = this.#inNamespace(namespace).remember(name, () => {
      const units = this.unitsOf(namespace);
      const group = units[0]?.rules.offers === "definitions" ? this.#definedAcross(namespace).get(name) : undefined;
      if (group) return { is: "symbols", group: inDefaultBuild(group) };
      return firstOf(units, (unit) => this.#offeredBy(unit, namespace, name));
    });
    if (offered && offered.is !== "unknown") return offered;
    const child = namespace.child?.(name);
    return child ? { is: "module", namespace: child } : offered;
  }

  #offeredBy(unit: Unit, namespace: Namespace, name: string): Value | undefined {
    if (unit.rules.offers === "names") return this.inFile(unit, name);
    const exports = this.exportedBy(unit);
    const exported = exports.get(name);
    if (exported) return this.evaluation.denote(exported.value, { unit });
    if (unit.rules.offers === "exports" && name === "default") {
      return this.wholeValue(namespace) ?? { is: "module", namespace };
    }
    const whole = exports.has(MODULE_VALUE) ? this.wholeValue(namespace) : undefined;
    return (whole && this.evaluation.member(whole, name)) ??
      firstOf(this.namespacesOf(unit, "isReexport"), (inner) => this.inNamespace(inner, name));
  }

  /** What a CommonJS module assigns to `module.exports`. */
  wholeValue(namespace: Namespace): Value | undefined {
    const [unit] = this.unitsOf(namespace);
    return unit && this.exportedBy(unit).has(MODULE_VALUE) ? this.inNamespace(namespace, MODULE_VALUE) : undefined;
  }
}

/** Of definitions for several platforms or builds, those of the default one, if it has any. */
export function inDefaultBuild(group: readonly LinkedSymbol[]): readonly LinkedSymbol[] {
  const usual = group.length > 1 ? group.filter(({ unit }) => !unit.facts.isVariant) : group;
  return usual.length > 0 ? usual : group;
}
