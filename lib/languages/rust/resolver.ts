/** Rust's name resolution: what a name or path means in a module, through `use`, globs, crates and macros. */

import { firstOf, memoize } from "../../base/collections.ts";
import type { Sort } from "../expr.ts";
import { type CodeFacts, type Definition, type Import, isTypeKind, type Visibility } from "../facts.ts";
import type { Place } from "../linking.ts";
import { attributeOf, crateName, type Crates, type Module } from "./crates.ts";
import { BUILT_IN, isCapitalised, STANDARD_CRATES } from "./names.ts";

export type Found =
  | { is: "definitions"; places: Place[] }
  | { is: "module"; module: Module }
  /** `name` is dotted, and starts with the crate's own name. */
  | { is: "external"; name: string; package?: string }
  | { is: "unknown" };

/** The names that one module or function declares. */
interface Scope {
  definitions: Map<string, number[]>;
  imports: Map<string, Import[]>;
  globs: Import[];
}

export const SORTS: readonly Sort[] = ["type", "value", "macro"];
const UNKNOWN: Found = { is: "unknown" };
const LONGEST_CHAIN = 100;

export class Resolver {
  readonly #imported = new Map<Import, Partial<Record<Sort, Found | undefined>>>();
  #depth = 0;

  constructor(private readonly sources: ReadonlyMap<string, CodeFacts>, private readonly crates: Crates) {}

  readonly #scopesOf = memoize((path: string) => {
    const { definitions, imports } = this.sources.get(path)!;
    const declared = Map.groupBy(
      definitions.keys().filter((i) => !definitions[i].owner && !definitions[i].isLocal),
      (i) => definitions[i].within,
    );
    const imported = Map.groupBy(imports, ({ within }) => within);
    return memoize((within: number | undefined): Scope => ({
      definitions: Map.groupBy(declared.get(within) ?? [], (index) => definitions[index].name),
      imports: Map.groupBy(imported.get(within)?.filter(({ names }) => names[0]) ?? [], ({ names }) => names[0].local!),
      globs: imported.get(within)?.filter(({ isWildcard }) => isWildcard) ?? [],
    }));
  });

  scopeOf({ path, within }: Pick<Module, "path" | "within">): Scope {
    return this.#scopesOf(path)(within);
  }

  definitionAt({ path, index }: Place): Definition {
    return this.sources.get(path)!.definitions[index];
  }

  /** The module that the definition `within` stands in, or is. */
  moduleAround(path: string, within: number | undefined): Module {
    while (!this.crates.moduleAt(path, within)) within = this.definitionAt({ path, index: within! }).within;
    return this.crates.moduleAt(path, within)!;
  }

  /** What the first name of a path means where it is written. */
  lookUp(path: string, within: number | undefined, name: string, sort: Sort): Found {
    const module = this.moduleAround(path, within);
    const declared = this.#declared(path, within, name, sort);
    if (declared) return declared;
    const outer = sort === "macro" ? this.#textualMacro(module, name) : this.crate(module, name, sort);
    if (outer) return outer;
    if (BUILT_IN.has(name) || sort === "macro") return { is: "external", name };
    // Of the globs from outside, nothing is known but that the name must come by one of them.
    const globs = this.scopeOf(module).globs.map((glob) => this.imported(path, glob, "type"));
    const [only, second] = globs.filter((glob) => glob?.is === "external");
    return only && !second ? this.member(only, name, sort, module)! : UNKNOWN;
  }

  #declared(path: string, within: number | undefined, name: string, sort: Sort): Found | undefined {
    const module = this.moduleAround(path, within);
    if (name === "crate") return { is: "module", module: this.crates.rootOf(module) };
    if (name === "self") return sort === "type" ? { is: "module", module } : UNKNOWN;
    for (let index = within; index !== module.within; index = this.definitionAt({ path, index: index! }).within) {
      const scope = { path, within: index };
      const found = this.#bound(scope, name, sort, () => true) ?? this.#globbed(scope, name, sort, module, new Set());
      if (found) return found;
    }
    return this.inModule(module, name, sort, module);
  }

  /** The crate that `name` is to a module: a dependency, a standard one, or one that the root renames. */
  crate(module: Module, name: string, sort: Sort): Found | undefined {
    if (sort !== "type" || isCapitalised(name)) return undefined;
    const pkg = this.crates.packageOf(module.path);
    const seen = this.crates.seenBy(pkg).get(name);
    if (typeof seen === "object") return { is: "module", module: seen };
    if (seen !== undefined) return { is: "external", name: crateName(seen), package: seen };
    if (STANDARD_CRATES.has(name)) return { is: "external", name, package: name };
    const root = this.crates.rootOf(module);
    const renamed = this.scopeOf(root).imports.get(name)?.find(({ specifier }) => /^(?:::\w+|crate)$/.test(specifier));
    return renamed && this.imported(root.path, renamed, sort);
  }

  /** What `module::name` means to code in `viewer`. */
  inModule(module: Module, name: string, sort: Sort, viewer: Module, seen = new Set<Module>()): Found | undefined {
    if (name === "super") return module.parent ? { is: "module", module: module.parent } : UNKNOWN;
    if (seen.has(module) || seen.size > LONGEST_CHAIN) return undefined;
    seen.add(module);
    const isInside = isWithin(module, viewer);
    const isVisible = (visibility?: Visibility) => isInside || visibility !== "private";
    return this.#defined(module, name, sort, isVisible) ?? this.#bound(module, name, sort, isVisible) ??
      (sort === "macro" && !module.parent ? this.exportedMacros(module).get(name) : undefined) ??
      this.#globbed(module, name, sort, viewer, seen, isVisible);
  }

  /** What `of::name` means. The members of types are left to the linker, but for the variants of an enum. */
  member(of: Found, name: string, sort: Sort, viewer: Module, seen?: Set<Module>): Found | undefined {
    if (of.is === "module") return this.inModule(of.module, name, sort, viewer, seen);
    if (of.is === "external") return { ...of, name: `${of.name}.${name}` };
    if (of.is === "unknown") return of;
    const [{ path, index }] = of.places;
    const variants = sort === "macro" ? undefined : this.scopeOf({ path, within: index }).definitions.get(name);
    return variants && { is: "definitions", places: variants.map((index) => ({ path, index })) };
  }

  #defined(module: Module, name: string, sort: Sort, isVisible: (it: Visibility) => boolean): Found | undefined {
    const { path } = module;
    const facts = this.sources.get(path)!;
    const indexes = (this.scopeOf(module).definitions.get(name) ?? []).filter((index) =>
      isVisible(facts.definitions[index].visibility) && isOfSort(index, sort, facts)
    );
    if (indexes.length === 0) return undefined;
    if (facts.definitions[indexes[0]].kind !== "namespace") {
      return { is: "definitions", places: indexes.map((index) => ({ path, index })) };
    }
    const child = firstOf(indexes, (index) => module.children.get(index));
    return child ? { is: "module", module: child } : UNKNOWN;
  }

  #bound(
    scope: Pick<Module, "path" | "within">,
    name: string,
    sort: Sort,
    isVisible: (it?: Visibility) => boolean,
  ): Found | undefined {
    const imports = this.scopeOf(scope).imports.get(name)?.filter(({ visibility }) => isVisible(visibility)) ?? [];
    const found = imports.flatMap((imported) => this.imported(scope.path, imported, sort) ?? []);
    // What a macro defines cannot be found, and still hides the names of globs. Inside an import, it may be that one.
    const isLost = (imported: Import) => SORTS.every((other) => !this.imported(scope.path, imported, other));
    if (found.length === 0 && this.#depth === 0 && imports.some(isLost)) return UNKNOWN;
    const own = found.find(({ is }) => is === "definitions" || is === "module");
    if (own || found.length === 0) return own;
    // What sort an outside name is cannot be seen. After `use anyhow::anyhow`, `anyhow::Result` is still the crate's.
    return sort === "type" && found[0].is === "external" && found[0].name === `${name}.${name}` ? undefined : found[0];
  }

  #globbed(
    scope: Pick<Module, "path" | "within">,
    name: string,
    sort: Sort,
    viewer: Module,
    seen: Set<Module>,
    isVisible: (it?: Visibility) => boolean = () => true,
  ): Found | undefined {
    const importer = this.moduleAround(scope.path, scope.within);
    return firstOf(this.scopeOf(scope).globs, (glob) => {
      if (!isVisible(glob.visibility) || (glob.isImplied && sort !== "macro")) return undefined;
      const from = this.imported(scope.path, glob, "type");
      if (from?.is !== "module" && from?.is !== "definitions") return undefined;
      // A glob takes what its own module can see, and passes on no more than the viewer can.
      return this.member(from, name, sort, isWithin(importer, viewer) ? importer : viewer, seen);
    });
  }

  /** What the path of an import leads to, as a name of one sort. */
  imported(path: string, imported: Import, sort: Sort): Found | undefined {
    if (!this.#imported.has(imported)) this.#imported.set(imported, {});
    const known = this.#imported.get(imported)!;
    if (sort in known || this.#depth >= LONGEST_CHAIN) return known[sort];
    // An import is never found by way of itself.
    known[sort] = undefined;
    this.#depth++;
    const { steps, isComplete } = this.walk(path, imported, sort);
    this.#depth--;
    return known[sort] = isComplete ? steps.at(-1) : undefined;
  }

  /** What each name of an import's path means, as far as they can be followed. */
  walk(path: string, { specifier, within }: Import, sort: Sort): { steps: Found[]; isComplete: boolean } {
    const module = this.moduleAround(path, within);
    const names = specifier.replace(/^::/, "").split("::");
    const sortAt = (position: number) => position === names.length - 1 ? sort : "type";
    const steps: Found[] = [];
    let found = this.#first(path, within, names[0], sortAt(0), specifier.startsWith("::"));
    while (found && steps.push(found) < names.length) {
      found = this.member(found, names[steps.length], sortAt(steps.length), module);
    }
    return { steps, isComplete: steps.length === names.length };
  }

  /** In the 2015 edition a path starts at the root. A name that nothing explains is a crate that no manifest lists. */
  #first(path: string, within: number | undefined, name: string, sort: Sort, isAbsolute: boolean): Found | undefined {
    const module = this.moduleAround(path, within);
    if (sort === "macro") return this.#declared(path, within, name, sort) ?? this.#textualMacro(module, name);
    return (isAbsolute ? undefined : this.#declared(path, within, name, sort)) ?? this.crate(module, name, sort) ??
      this.inModule(this.crates.rootOf(module), name, sort, module) ??
      (sort === "type" && !isCapitalised(name) ? { is: "external", name } : undefined);
  }

  /** A `macro_rules!` reaches the modules below it, and with `#[macro_use]` the one above. */
  #textualMacro(from: Module, name: string): Found | undefined {
    for (let module: Module | undefined = from; module; module = module.parent) {
      const found = firstOf(this.#macroSources(module), (source) => this.inModule(source, name, "macro", source));
      if (found) return found;
    }
  }

  readonly #macroSources = memoize((module: Module): Module[] => {
    const facts = this.sources.get(module.path)!;
    const lending = module.children.entries()
      .filter(([index, child]) => child.parent === module && attributeOf(facts.definitions[index], "macro_use", facts));
    return [module, ...lending.flatMap(([, child]) => this.#macroSources(child))];
  });

  /** `#[macro_export]` puts a macro at the root of its crate. */
  readonly exportedMacros = memoize((module: Module): Map<string, Extract<Found, { is: "definitions" }>> => {
    const { path } = module;
    const own = [...this.scopeOf(module).definitions.values()].flat().flatMap((index) => {
      const { name, kind, visibility } = this.definitionAt({ path, index });
      const found = { is: "definitions" as const, places: [{ path, index }] };
      return kind === "macro" && visibility === "public" ? [[name, found] as const] : [];
    });
    const children = [...module.children.values()].filter(({ parent }) => parent === module);
    return new Map([...children.flatMap((child) => [...this.exportedMacros(child)]), ...own]);
  });
}

function isWithin(outer: Module, inner: Module | undefined): boolean {
  while (inner && inner !== outer) inner = inner.parent;
  return inner !== undefined;
}

function isOfSort(index: number, sort: Sort, facts: CodeFacts): boolean {
  const definition = facts.definitions[index];
  const { kind } = definition;
  const isMacro = kind === "macro" ||
    ["proc_macro", "proc_macro_attribute"].some((it) => attributeOf(definition, it, facts));
  if (sort === "macro" || isMacro) return sort === "macro" && isMacro;
  if (sort === "type") return kind === "namespace" || isTypeKind(kind);
  // A struct without named fields is a value too.
  return kind === "struct" ? facts.definitions[index + 1]?.within !== index : kind !== "namespace" && !isTypeKind(kind);
}
