/** Go: a folder is a package, and an import path is a module's path followed by a folder. */

import { citeLine } from "../../base/cite.ts";
import { firstOf, memoize } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { folderOf, foldersAbove, isWithin, joinPath, nameOf, relativePath } from "../../base/paths.ts";
import type { Package } from "../../manifests/types.ts";
import type { DeclaredEntryPoint, Family, LinkContext, LinkRules, Namespace, Resolution } from "../linking.ts";
import { GO_SEMANTICS } from "./semantics.ts";

const isTestFile = (path: string) => path.endsWith("_test.go");

/** The name that a package outside the codebase most likely declares: `yaml` for `gopkg.in/yaml.v3`. */
function customaryName(importPath: string): string {
  return nameOf(importPath.replace(/[/.]v\d+$/, "")).replace(/^go-|[-.]go$/g, "").replace(/\W/g, "");
}

export const GO_FAMILY: Family = {
  name: "go",
  semantics: GO_SEMANTICS,
  rules: goRules,
  scopeOf: (outline) => [outline.package, outline.isVariant],
  seesLayoutByImports: true,
};

function goRules(context: LinkContext): LinkRules {
  const packages = new GoPackages(context);
  return {
    ecosystem: "go",
    offers: "definitions",
    resolve: (from, { specifier }) => packages.resolve(folderOf(from))(specifier),
    ambient: (path) => [packages.seenFrom(path)],
    entries: () => packages.entries(),
  };
}

class GoPackages {
  readonly #filesByFolder: Map<string, string[]>;
  readonly #modulesByRoot: Map<string, Package>;

  constructor(private readonly context: LinkContext) {
    this.#filesByFolder = Map.groupBy(context.sources.keys(), folderOf);
    const modules = context.catalog.packages.filter(({ ecosystem, name }) => ecosystem === "go" && name);
    this.#modulesByRoot = new Map(modules.map((module) => [module.root, module]));
  }

  /** The package in a folder, as its importers see it. Scripts that `go:build ignore` keeps out are not part of it. */
  readonly #importable = memoize((folder: string): Namespace | undefined => {
    const files = this.#filesByFolder.get(folder)?.filter((path) => !isTestFile(path)) ?? [];
    if (files.length === 0) return undefined;
    const name = this.#clauseOf(files.find((path) => !this.context.sources.get(path)!.isVariant) ?? files[0]);
    return { target: folder || ".", name, files: files.filter((path) => this.#clauseOf(path) === name) };
  });

  readonly #siblings = memoize((key: string): Namespace => {
    const [folder, clause, withTests] = JSON.parse(key);
    const isSibling = (path: string) => this.#clauseOf(path) === clause && (withTests || !isTestFile(path));
    return { files: this.#filesByFolder.get(folder)!.filter(isSibling) };
  });

  /** The files whose names `path` sees: those of its package, tests only if it is one. */
  readonly seenFrom = memoize((path: string): Namespace =>
    this.#siblings(JSON.stringify([folderOf(path), this.#clauseOf(path) ?? null, isTestFile(path)]))
  );

  readonly resolve = memoize((from: string) => {
    const own = this.#moduleOf(from);
    const roots = this.#rootsSeenBy(own);
    return memoize((specifier: string): Resolution => {
      const candidates = specifier.startsWith(".")
        ? [joinPath(from, specifier)]
        : roots.filter(([path]) => isWithin(path, specifier))
          .map(([path, root]) => joinPath(root, relativePath(path, specifier)));
      const namespace = firstOf(candidates, this.#importable);
      if (namespace) return { is: "namespace", namespace };
      const isRequired = own?.dependencies.some(({ name }) => isWithin(name, specifier));
      if (candidates.length > 0 && !isRequired) return { is: "missing" };
      const isStandard = !specifier.split("/")[0].includes(".");
      return { is: "external", name: specifier, isStandard, binds: customaryName(specifier) };
    });
  });

  /** Module paths with their folders: the longest path first and, among equals, the importer's own. */
  readonly #rootsSeenBy = memoize((own: Package | undefined): [path: string, root: string][] => {
    const replaced = own?.aliases.map(({ pattern, targets }) => [pattern, joinPath(own.root, targets[0])] as const);
    const declared = [...own ? [own] : [], ...this.#modulesByRoot.values()]
      .map((module) => [module.name!.value, module.root] as const);
    return sortedBy([...replaced ?? [], ...declared], ([path]) => -path.length).map(([path, root]) => [path, root]);
  });

  entries(): DeclaredEntryPoint[] {
    return [...this.#filesByFolder.keys()].flatMap((folder): DeclaredEntryPoint[] => {
      const namespace = this.#importable(folder);
      if (!namespace) return [];
      const module = this.#moduleOf(folder);
      const name = module ? joinPath(module.name!.value, relativePath(module.root, folder)) : folder || ".";
      if (namespace.name === "main") return this.#command(namespace, nameOf(name), module);
      if (name.split("/").includes("internal")) return [];
      const documented = namespace.files.filter((path) => this.context.sources.get(path)!.doc);
      const path = documented.find((path) => nameOf(path) === "doc.go") ?? documented[0] ?? namespace.files[0];
      const clauseLine = this.context.snapshot.text(path)!.split(/^package /m, 1)[0].split("\n").length;
      const cite = citeLine(path, Math.min(clauseLine, this.context.snapshot.files.get(path)!.lines));
      return [{ kind: "library", name, path, package: module, namespace, cite }];
    });
  }

  #command({ files }: Namespace, name: string, module: Package | undefined): DeclaredEntryPoint[] {
    return files.flatMap((path): DeclaredEntryPoint[] => {
      const main = this.context.sources.get(path)!.definitions.find((it) => it.name === "main" && !it.owner);
      if (main?.kind !== "function") return [];
      const cite = { path, start: main.start, end: main.end, symbol: "main" };
      return [{ kind: "command", name, path, package: module, start: "main", cite }];
    }).slice(0, 1);
  }

  #moduleOf(folder: string): Package | undefined {
    return firstOf([folder, ...foldersAbove(folder)], (root) => this.#modulesByRoot.get(root));
  }

  #clauseOf(path: string): string | undefined {
    return this.context.sources.get(path)!.package;
  }
}
