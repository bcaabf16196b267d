/** The tree of modules that each crate's root spans with `mod`, and the crates that a package's code can name. */

import { firstOf, memoize } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { folderOf, foldersAbove, joinPath, nameOf, relativePath, withoutExtension } from "../../base/paths.ts";
import { storedSpelling } from "../../files/spelling.ts";
import type { Package } from "../../manifests/types.ts";
import { lastName } from "../expr.ts";
import type { CodeFacts, Definition } from "../facts.ts";
import type { LinkContext, Place } from "../linking.ts";

export interface Module {
  path: string;
  /** The index of its definition, when it is written inside its file's own module. */
  within?: number;
  parent?: Module;
  /** Its `mod` item. */
  declaration?: Place;
  /** By the index of the `mod` item. One whose file is not there has no entry. */
  children: Map<number, Module>;
}

/** A crate that users import or run. */
export interface Target {
  kind: "library" | "command";
  name: string;
  path: string;
}

const DEEPEST_MODULE = 64;
/** The roots that Cargo finds by itself and that do not ship. */
const OTHER_ROOT = /^(?:build\.rs|(?:benches|examples|tests)\/[^/]+(?:\.rs|\/main\.rs))$/;

/** The name that code uses for a package. */
export function crateName(packageName: string): string {
  return packageName.replaceAll("-", "_");
}

/** The strings and words in a definition's attribute, or undefined if it has none of that name. */
export function attributeOf({ decorators }: Definition, name: string, { calls }: CodeFacts): string[] | undefined {
  return firstOf(decorators ?? [], (decorator) => {
    const { callee, args } = decorator.is === "call" ? calls[decorator.index] : { callee: decorator, args: [] };
    return lastName(callee) === name
      ? args.flatMap((arg) => arg.is === "text" ? arg.value : lastName(arg) ?? [])
      : undefined;
  });
}

export class Crates {
  readonly packages: Package[];
  readonly #packagesByRoot: Map<string, Package>;
  readonly #filesByPackage: Map<Package | undefined, string[]>;
  readonly #byPlace = new Map<string, Map<number | undefined, Module>>();

  constructor(private readonly context: LinkContext) {
    this.packages = context.catalog.packages.filter(({ ecosystem }) => ecosystem === "cargo");
    this.#packagesByRoot = new Map(this.packages.map((pkg) => [pkg.root, pkg]));
    this.#filesByPackage = Map.groupBy(context.sources.keys(), (path) => this.packageOf(path));
    const roots = [...this.packages, undefined].flatMap((pkg) => this.targetsOf(pkg).map(({ path }) => path));
    const others = [...context.sources.keys()];
    const isOtherRoot = (path: string) => OTHER_ROOT.test(relativePath(this.packageOf(path)?.root ?? "", path));
    // In `tests/`, one file may well declare its neighbours as its modules.
    const otherRoots = sortedBy(others.filter(isOtherRoot), (path) => -declaredModules(context.sources.get(path)!));
    for (const path of [...roots, ...otherRoots]) this.#addFile(path, folderOf(path), {}, 0);
    // A file that no `mod` names, as when a macro declares it, is taken to be somewhere in the crate above it.
    for (const path of sortedBy(others, (path) => ownFolderOf(path).length)) {
      this.#addFile(path, ownFolderOf(path), {}, 0);
    }
  }

  packageOf(path: string): Package | undefined {
    return firstOf(foldersAbove(path), (folder) => this.#packagesByRoot.get(folder));
  }

  /** The module of a file, or the one that its definition `within` is. */
  moduleAt(path: string, within?: number): Module | undefined {
    return this.#byPlace.get(path)?.get(within);
  }

  /** What `crate` means in a module. */
  readonly rootOf = memoize((module: Module): Module => {
    if (module.parent) return this.rootOf(module.parent);
    const pkg = this.packageOf(module.path);
    const targets = this.targetsOf(pkg);
    const isStray = relativePath(pkg?.root ?? "", module.path).startsWith("src/") &&
      !targets.some(({ path }) => path === module.path);
    return isStray && targets.length > 0 ? this.moduleAt(targets[0].path)! : module;
  });

  /** The library and the programs of a package, declared or found where Cargo looks; the library first. */
  readonly targetsOf = memoize((pkg: Package | undefined): Target[] => {
    const files = this.#filesByPackage.get(pkg) ?? [];
    const declared = (pkg?.entries ?? []).flatMap(({ kind, name, targets }): Target[] => {
      const path = targets.map((target) => joinPath(pkg!.root, target)).find((it) => this.context.sources.has(it));
      return path === undefined ? [] : [{ kind, name, path }];
    });
    const found = files.flatMap((path) => pkg ? usualTarget(pkg, path) : looseTarget(path))
      .filter((target) => !declared.some(({ path }) => path === target.path));
    return sortedBy([...declared, ...found], ({ kind }) => kind === "library" ? 0 : 1);
  });

  /** The crates that a package's code can name: for each, the root of its library or the name of the outside package. */
  readonly seenBy = memoize((pkg: Package | undefined): Map<string, Module | string> => {
    const seen = new Map<string, Module | string>();
    for (const { name, alias, isLocal } of pkg?.dependencies ?? []) {
      const library = isLocal ? this.#libraryOf(this.#localPackage(pkg!, alias ?? name, name)) : undefined;
      seen.set(crateName(alias ?? library?.name ?? name), library ? this.moduleAt(library.path)! : name);
    }
    const own = pkg && this.#libraryOf(pkg);
    if (own && !seen.has(own.name)) seen.set(own.name, this.moduleAt(own.path)!);
    return seen;
  });

  #localPackage(from: Package, key: string, name: string): Package | undefined {
    const target = from.aliases.find(({ pattern }) => pattern === key)?.targets[0];
    const atPath = target === undefined ? undefined : this.#packagesByRoot.get(joinPath(from.root, target));
    return atPath ?? this.packages.find((pkg) => pkg.name?.value === name);
  }

  #libraryOf(pkg: Package | undefined): Target | undefined {
    return pkg && this.targetsOf(pkg).find(({ kind }) => kind === "library");
  }

  /** Adds a file's module, whose own `mod` items are looked for in `folder`. The first crate to name a file has it. */
  #addFile(path: string, folder: string, origin: Pick<Module, "parent" | "declaration">, depth: number): Module {
    const known = this.moduleAt(path);
    if (known) return known;
    const facts = this.context.sources.get(path)!;
    const folders = new Map<number | undefined, string>([[undefined, folder]]);
    const module = this.#add({ path, ...origin, children: new Map() });
    facts.definitions.forEach((definition, index) => {
      const { kind, name, within, isDeclaration } = definition;
      const parent = kind === "namespace" ? this.moduleAt(path, within) : undefined;
      if (!parent || depth >= DEEPEST_MODULE) return;
      const written = attributeOf(definition, "path", facts)?.[0];
      const base = written !== undefined && within === undefined ? folderOf(path) : folders.get(within)!;
      const stem = joinPath(base, written ?? name.replace(/^r#/, ""));
      const origin = { parent, declaration: { path, index } };
      if (!isDeclaration) {
        folders.set(index, stem);
        return void parent.children.set(index, this.#add({ path, within: index, ...origin, children: new Map() }));
      }
      const candidates = written === undefined ? [`${stem}.rs`, joinPath(stem, "mod.rs")] : [stem];
      // The tree of modules is built before any import is resolved.
      const file = candidates.map((it) => storedSpelling(this.context.snapshot, it)).find((it) =>
        this.context.sources.has(it)
      );
      if (file === undefined) return;
      parent.children.set(index, this.#addFile(file, written === undefined ? stem : folderOf(file), origin, depth + 1));
    });
    return module;
  }

  #add(module: Module): Module {
    this.#byPlace.set(module.path, (this.#byPlace.get(module.path) ?? new Map()).set(module.within, module));
    return module;
  }
}

function declaredModules({ definitions }: CodeFacts): number {
  return definitions.filter(({ kind, isDeclaration }) => kind === "namespace" && isDeclaration).length;
}

function ownFolderOf(path: string): string {
  return nameOf(path) === "mod.rs" ? folderOf(path) : withoutExtension(path);
}

function usualTarget(pkg: Package, path: string): Target[] {
  const name = pkg.name?.value ?? nameOf(pkg.root);
  const relative = relativePath(pkg.root, path);
  if (relative === "src/lib.rs") return [{ kind: "library", name: crateName(name), path }];
  const program = relative === "src/main.rs" ? name : /^src\/bin\/([^/]+?)(?:\/main)?\.rs$/.exec(relative)?.[1];
  return program === undefined || program === "mod" ? [] : [{ kind: "command", name: program, path }];
}

/** Without a manifest, a crate goes by its folder. */
function looseTarget(path: string): Target[] {
  const kind = nameOf(path) === "lib.rs" ? "library" : nameOf(path) === "main.rs" ? "command" : undefined;
  return kind ? [{ kind, name: nameOf(folderOf(path).replace(/(?:^|\/)src$/, "")) || "crate", path }] : [];
}
