/** Which of a framework's names a value is. */

import { firstOf, memoize } from "../../base/collections.ts";
import { isWithin } from "../../base/paths.ts";
import { isProductCode, type Snapshot } from "../../files/types.ts";
import type { Evaluator } from "../../link/evaluator.ts";
import type { LinkedSymbol, Unit } from "../../link/units.ts";
import { instanceOf, optionsOf, type Value } from "../../link/values.ts";
import type { Catalog } from "../../manifests/types.ts";
import { entryOf, type Framework } from "./framework.ts";

/** One of a framework's names, such as `Router` or `Router.new`. */
export interface FrameworkName {
  framework: Framework;
  name: string;
}

/** The folder of a framework's own source, if that is in the codebase. */
export function homeOf(framework: Framework, catalog: Catalog): string | undefined {
  return framework.package && catalog.packages.find(({ name }) => name?.value === framework.package)?.root;
}

export class FrameworkNames {
  readonly snapshot: Snapshot;
  readonly catalog: Catalog;
  readonly #homes: Map<Framework, string>;

  /** A name from outside is looked for in the `used` frameworks, and a definition in the source of any `known` one. */
  constructor(known: readonly Framework[], private readonly used: readonly Framework[], readonly evaluator: Evaluator) {
    this.snapshot = evaluator.index.source.snapshot;
    this.catalog = evaluator.index.source.catalog();
    this.#homes = new Map(known.flatMap((framework) => {
      const home = homeOf(framework, this.catalog);
      return home === undefined ? [] : [[framework, home]];
    }));
  }

  #isPartOf(framework: Framework, path: string): boolean {
    return isWithin(this.#homes.get(framework)!, path) && isProductCode(this.snapshot.files.get(path)!);
  }

  /** Whether a file belongs to a framework itself, whose workings declare no routes. */
  isFrameworkSource({ path }: Unit): boolean {
    return this.#homes.keys().some((framework) => this.#isPartOf(framework, path));
  }

  /** The framework's function or class that a value is, or that it is a subclass of. */
  of(value: Value): FrameworkName | undefined {
    return firstOf(optionsOf(value), (option) => {
      if (option.is === "external") return this.#outside(option.name);
      if (option.is !== "symbols") return undefined;
      const [symbol] = option.group;
      return symbol.kind === "class" ? this.ofType(instanceOf(symbol)) : this.#inside(symbol);
    });
  }

  /** The framework's type that a value has. */
  ofType(value: Value): FrameworkName | undefined {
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

  readonly #outside = memoize((written: string): FrameworkName | undefined => {
    const name = written.replaceAll(/::|\\/g, ".");
    return firstOf(this.used, (framework) => {
      const module = framework.modules?.exec(name);
      if (module) return { framework, name: name.slice(module[0].length).replace(/^\./, "") };
      const isKnown = entryOf(framework.functions, name) || entryOf(framework.types, name);
      return framework.isImplied && name !== "" && isKnown ? { framework, name } : undefined;
    });
  });

  #inside({ path, name, owner }: LinkedSymbol): FrameworkName | undefined {
    const framework = owner ? undefined : this.#homes.keys().find((it) => this.#isPartOf(it, path));
    return framework && { framework, name };
  }
}
