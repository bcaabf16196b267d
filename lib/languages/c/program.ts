/** All that the files declare, by qualified name, and which definition each declaration stands for. */

import { memoize, preferring } from "../../base/collections.ts";
import { isProductCode } from "../../files/types.ts";
import { type CodeFacts, type Definition, isCallableKind, isTypeKind } from "../facts.ts";
import type { Inclusions } from "../inclusion.ts";
import type { LinkContext, Place } from "../linking.ts";
import { isPlainC, nearestTo } from "./paths.ts";
import { outwardFrom, qualify, spelling } from "./qualified.ts";

export interface Declared extends Place {
  definition: Definition;
  qualified: string;
}

/** `#define snprintf _snprintf` respells a function for one platform. A call still means that function. */
const RENAMING_MACRO = /^#define _*[a-z]\w* [A-Za-z_]\w*$/;

export class Program {
  readonly namespaces = new Set<string>();
  /** What stands directly in a namespace. */
  readonly byQualifiedName: Map<string, Declared[]>;
  /** The definitions that a declaration in another file can stand for. */
  readonly #linkable: Map<string, Declared[]>;

  constructor(private readonly context: LinkContext, private readonly inclusions: Inclusions) {
    const all = [...context.sources.keys()].flatMap((path) => this.#declaredIn(path));
    const inNamespaces = all.filter((it) => isInNamespace(it.definition, context.sources.get(it.path)!));
    const linkable = all.filter(({ definition }) => isLinkable(definition));
    const byMacros = functionsOfMacros(all);
    const nameOf = ({ definition }: Declared) => definition.answersTo?.[0] ?? definition.name;
    this.byQualifiedName = Map.groupBy(
      [...inNamespaces, ...byMacros],
      (it) => qualify(it.definition.package, nameOf(it)),
    );
    this.#linkable = Map.groupBy([...linkable, ...byMacros], nameOf);
    for (const { definition: { package: namespace = "" } } of all) {
      outwardFrom(namespace).forEach((it) => this.namespaces.add(it));
    }
    // Code reopens `std` to specialise its templates, but it remains outside.
    this.namespaces.delete("std");
  }

  readonly #declaredIn = memoize((path: string): Declared[] => {
    const declared: Declared[] = [];
    for (const [index, definition] of this.context.sources.get(path)!.definitions.entries()) {
      const { within, package: namespace, owner, answersTo: [name] = [definition.name] } = definition;
      const scope = within === undefined ? namespace : declared[within].qualified;
      declared.push({ path, index, definition, qualified: qualify(scope, qualify(spelling(owner), name)) });
    }
    return declared;
  });

  /** The file's `main`, if it is a program of its own. */
  readonly mainOf = memoize((path: string): Definition | undefined =>
    this.#declaredIn(path).find((it) =>
      it.qualified === "main" && it.definition.kind === "function" && isLinkable(it.definition)
    )
      ?.definition
  );

  readonly #nestedTypesIn = memoize((path: string) => {
    const types = this.#declaredIn(path).filter(({ definition }) => isTypeKind(definition.kind));
    return new Map(types.map((type) => [`${type.definition.within} ${type.definition.name}`, type]));
  });

  /** The type of this name that a function around `within` defines. */
  localType(path: string, within: number | undefined, name: string): Place | undefined {
    for (let outer = within; outer !== undefined; outer = this.#declaredIn(path)[outer].definition.within) {
      const type = this.#nestedTypesIn(path).get(`${outer} ${name}`);
      if (type) return type;
    }
  }

  /** The members of this name that are defined for the same class as `within`, both apart from that class. */
  siblingsOf(path: string, within: number | undefined, name: string): Declared[] {
    const method = within === undefined ? undefined : this.#declaredIn(path)[within];
    if (!method?.definition.owner) return [];
    const qualified = method.qualified.slice(0, -method.definition.name.length) + name;
    return this.#linkable.get(name)?.filter((it) => it.path === path && it.qualified === qualified) ?? [];
  }

  /** The definition that a declaration stands for in the file `from`, if only one can be meant. */
  definitionOf(declaration: Place, from: string): Declared | undefined {
    return this.choose(this.#candidatesFor(declaration), declaration.path, from);
  }

  /** The definitions that a declaration stands for in some build: one for each platform, say. */
  definitionsOf(declaration: Place): readonly Declared[] {
    const sees = ({ path }: Declared) => this.inclusions.seenFrom(path).has(declaration.path);
    const linked = this.#candidatesFor(declaration).filter((it) =>
      sees(it) || (it.definition.visibility !== "private" && !(this.mainOf(it.path) && this.mainOf(declaration.path)))
    );
    return preferring(linked, sees);
  }

  #candidatesFor({ path, index }: Place): Declared[] {
    const declaration = this.#declaredIn(path)[index];
    const named = this.#linkable.get(declaration.definition.name)?.filter((it) => this.#defines(it, declaration)) ?? [];
    return this.#sameOverload(named, declaration);
  }

  /** Of several definitions for what `declaredIn` declares, the one that is evidently built along with `from`. */
  choose(definitions: readonly Declared[], declaredIn: string, from: string): Declared | undefined {
    const isProduct = (path: string) => {
      const file = this.context.snapshot.files.get(path)!;
      return isProductCode(file) || file.role === "generated";
    };
    const seen = this.inclusions.seenFrom(from);
    const own = definitions.find(({ path }) => seen.has(path));
    if (own) return own;
    let left: readonly Declared[] = definitions.filter(({ path, definition }) =>
      definition.visibility !== "private" && !(this.mainOf(path) && this.mainOf(from)) &&
      (!isProduct(from) || this.context.snapshot.files.get(path)!.role !== "test")
    );
    left = preferring(left, ({ path }) => this.inclusions.seenFrom(path).has(declaredIn));
    // Whether a test is built with the real thing or with a stand-in, only the build knows.
    if (new Set(left.map(({ path }) => isProduct(path))).size === 1) left = nearestTo(from, left);
    if (left.some(({ path }) => path !== left[0].path) && isProduct(from)) {
      left = preferring(left, ({ path }) => isProduct(path));
    }
    return left.every(({ path }) => path === left[0].path) ? left[0] : undefined;
  }

  #defines({ path, qualified, definition }: Declared, declaration: Declared): boolean {
    if (isCallableKind(definition.kind) !== isCallableKind(declaration.definition.kind)) return false;
    if (!definition.owner) return qualified === declaration.qualified;
    // After `using namespace`, a definition leaves out the namespace of what it defines.
    const written = qualify(spelling(definition.owner), definition.name);
    return this.inclusions.seenFrom(path).has(declaration.path) &&
      `::${declaration.qualified}`.endsWith(`::${written}`) &&
      declaration.qualified.startsWith(definition.package ?? "");
  }

  #sameOverload(definitions: Declared[], { path, qualified, definition: { overload } }: Declared): Declared[] {
    const same = definitions.filter(({ path, definition }) =>
      isPlainC(path) || definition.decorators || definition.overload === overload
    );
    if (same.length > 0) return same;
    // The types may be spelled differently. That is safe to assume only where the name is not overloaded.
    const isOverloaded = this.#declaredIn(path).some((it) =>
      it.qualified === qualified && it.definition.overload !== overload
    );
    const arityOf = (types = "") => types.split(",").length;
    return isOverloaded ? [] : definitions.filter((it) => arityOf(it.definition.overload) === arityOf(overload));
  }
}

/** The constants of a plain `enum` belong to what is around it. */
function isInNamespace({ within, owner, decorators, signature }: Definition, { definitions }: CodeFacts): boolean {
  if (within === undefined) return !owner && !decorators && !RENAMING_MACRO.test(signature);
  const outer = definitions[within];
  return outer.sharesMembers === true && outer.within === undefined;
}

/** The functions whose head a macro writes, where a definition of that macro says what they are called. */
function functionsOfMacros(all: readonly Declared[]): Declared[] {
  const naming = new Map(
    all.flatMap(({ definition: it }) => it.namingArgument === undefined ? [] : [[it.name, it.namingArgument]]),
  );
  return all.filter(({ definition: { name, decorators, answersTo, signature, owner } }) => {
    if (!decorators || owner) return false;
    const position = naming.get(spelling(decorators[0]));
    return answersTo !== undefined ||
      (position !== undefined && signature.split(/[(,)]/)[position + 1]?.trim() === name);
  });
}

function isLinkable({ isDeclaration, within, kind, decorators, signature }: Definition): boolean {
  return !isDeclaration && within === undefined && !isTypeKind(kind) && !decorators && !signature.startsWith("#");
}
