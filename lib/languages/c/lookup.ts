/** What a name means in one file: only what that file and its includes declare, from the innermost namespace out. */

import { firstOf, memoize, preferring } from "../../base/collections.ts";
import { type CodeFacts, type Import, isCallableKind, isTypeKind } from "../facts.ts";
import type { Meaning, Namespace } from "../linking.ts";
import { nearestTo } from "./paths.ts";
import type { Declared, Program } from "./program.ts";
import { outwardFrom, qualify } from "./qualified.ts";

/** A namespace by its qualified name, definitions, or something from outside. */
type Sense = { namespace: string } | readonly Declared[] | string;

/** A `using` or a forward declaration: `local` is the qualified name that it declares, `imported` as it is written. */
interface Introduction {
  local: string;
  imported: string;
  path: string;
  by: Import;
}

export class FileScope {
  readonly #introductions: Map<string, Introduction[]>;
  readonly #senses = new Map<string, Sense | undefined>();

  constructor(
    private readonly path: string,
    private readonly seen: ReadonlySet<string>,
    private readonly program: Program,
    sources: ReadonlyMap<string, CodeFacts>,
  ) {
    const introductions = [...seen].flatMap((path) =>
      (sources.get(path)?.imports ?? []).flatMap((by) =>
        by.names.map(({ imported }) => ({ local: imported, imported: by.specifier, path, by }))
      )
    );
    this.#introductions = Map.groupBy(introductions, ({ local }) => local);
  }

  /** What `name` means when it is written in `namespace`. */
  lookUp(namespace: string, name: string): Meaning {
    const [scope, bare] = name.startsWith("::") ? ["", name.slice(2)] : [namespace, name];
    const sense = this.#outward(scope, bare);
    if (sense) return this.#meaning(sense);
    // A name that the codebase defines out of sight is not known to come from outside.
    const isOurs = outwardFrom(scope).some((it) =>
      this.program.byQualifiedName.get(qualify(it, bare))?.some(({ definition }) => definition.visibility !== "private")
    );
    return this.#meaning(isOurs ? [] : bare);
  }

  #meaning(sense: Sense): Meaning {
    if (typeof sense === "string") return { is: "external", name: sense };
    if ("namespace" in sense) return { is: "namespace", namespace: this.#namespace(sense.namespace) };
    return sense.length > 0 ? { is: "definitions", places: sense } : { is: "unknown" };
  }

  readonly #namespace = memoize((qualified: string): Namespace => ({
    files: [],
    find: (name) => this.#meaning(this.#inside(qualified, name) ?? []),
  }));

  #outward(namespace: string, name: string): Sense | undefined {
    return firstOf(outwardFrom(namespace), (scope) => this.#inside(scope, name));
  }

  #inside(namespace: string, name: string): Sense | undefined {
    const qualified = qualify(namespace, name);
    if (!this.#senses.has(qualified)) {
      // Namespaces may use one another, so a question can lead back to itself.
      this.#senses.set(qualified, undefined);
      this.#senses.set(qualified, this.#declared(namespace, qualified) ?? this.#used(namespace, name));
    }
    return this.#senses.get(qualified);
  }

  #declared(namespace: string, qualified: string): Sense | undefined {
    const all = this.program.byQualifiedName.get(qualified) ?? [];
    const visible = all.filter(({ path }) => this.seen.has(path));
    const introductions = this.#introductions.get(qualified) ?? [];
    const forward = introductions.find(({ by }) => by.typeOnly);
    if (forward && !visible.some(isWholeType)) {
      const whole = this.program.choose(all.filter(isWholeType), forward.path, this.path);
      if (whole) visible.push(whole);
    }
    if (visible.length > 0) return this.#distinct(visible);
    if (forward) return [];
    if (introductions.length > 0) return this.#follow(namespace, introductions[0].imported);
    return this.program.namespaces.has(qualified) ? { namespace: qualified } : undefined;
  }

  /** Through `using namespace`. */
  #used(namespace: string, name: string): Sense | undefined {
    return firstOf(this.#introductions.get(qualify(namespace, "*")) ?? [], ({ imported }) => {
      const used = firstOf(outwardFrom(namespace), (scope) => {
        const qualified = qualify(scope, imported.replace(/^::/, ""));
        return this.program.namespaces.has(qualified) ? qualified : undefined;
      });
      return used === undefined ? undefined : this.#inside(used, name);
    });
  }

  #follow(namespace: string, written: string): Sense {
    const [first, ...rest] = written.replace(/^::/, "").split("::");
    let sense = this.#outward(written.startsWith("::") ? "" : namespace, first);
    if (!sense) return [first, ...rest].join(".");
    for (const name of rest) {
      sense = typeof sense === "object" && "namespace" in sense && this.#inside(sense.namespace, name) || [];
    }
    return sense;
  }

  /** One of each overload, types first. A declaration stands for its definition, since it has the default arguments. */
  #distinct(visible: readonly Declared[]): Declared[] {
    const nearest = (items: readonly Declared[]) =>
      nearestTo(this.path, preferring(items, ({ path }) => path === this.path));
    const types = nearest(preferring(visible.filter(({ definition }) => isTypeKind(definition.kind)), isWholeType));
    const others = visible.filter(({ definition }) => !isTypeKind(definition.kind));
    const overloads = Map.groupBy(others, ({ definition: { kind, overload } }) => isCallableKind(kind) && overload);
    const chosen = [...overloads.values()].flatMap((same) => {
      const declarations = same.filter(({ definition }) => definition.isDeclaration);
      return declarations.length > 0 ? nearest(declarations).slice(0, 1) : nearest(same);
    });
    return [...types, ...chosen];
  }
}

/** A class, struct or enum, as opposed to another name for one. */
function isWholeType({ definition: { kind } }: Declared): boolean {
  return isTypeKind(kind) && kind !== "type";
}
