/** Python: a dotted name is a path below one of the folders that would be on `sys.path`. */

import { type Cite, citeLine } from "../../base/cite.ts";
import { firstOf, memoize, once } from "../../base/collections.ts";
import { folderOf, foldersAbove, isWithin, joinPath, nameOf, relativePath } from "../../base/paths.ts";
import type { Package } from "../../manifests/types.ts";
import type { Import } from "../facts.ts";
import type { DeclaredEntryPoint, Family, LinkContext, LinkRules, Namespace, Resolution } from "../linking.ts";
import { PYTHON_SEMANTICS } from "./semantics.ts";
import { STANDARD_MODULES } from "./standard_library.ts";

export const PYTHON_FAMILY: Family = {
  name: "python",
  semantics: PYTHON_SEMANTICS,
  rules: pythonRules,
  scopeOf: () => null,
  seesLayoutByImports: true,
};

function pythonRules(context: LinkContext): LinkRules {
  const modules = new PythonModules(context);
  return {
    ecosystem: "pypi",
    offers: "names",
    resolve: (from, imported) => modules.resolve(from, imported),
    entries: () => modules.entries(),
  };
}

class PythonModules {
  readonly #packages: Package[];
  /** Every folder with Python in or below it: any of them can be a namespace package. */
  readonly #folders: Set<string>;

  constructor(private readonly context: LinkContext) {
    this.#packages = context.catalog.packages.filter(({ ecosystem }) => ecosystem === "pypi");
    this.#folders = new Set(context.sources.keys().flatMap(foldersAbove));
  }

  /** The module or package at `stem`, a path without an extension. */
  readonly #at = memoize((stem: string): Namespace | undefined => {
    const file = [joinPath(stem, "__init__.py"), `${stem}.py`, joinPath(stem, "__init__.pyi"), `${stem}.pyi`]
      .find((path) => this.context.sources.has(path));
    if (file === undefined && !this.#folders.has(stem)) return undefined;
    const isPackage = file === undefined || folderOf(file) === stem;
    return {
      target: file,
      files: file === undefined ? [] : [file],
      child: isPackage ? (name) => this.#at(joinPath(stem, name)) : undefined,
    };
  });

  resolve(from: string, { specifier, names }: Import): Resolution {
    const dotted = specifier.replace(/^\.+/, "");
    const levels = specifier.length - dotted.length;
    const path = dotted.replaceAll(".", "/");
    if (levels > 0) {
      const namespace = this.#at(joinPath(folderOf(from), "../".repeat(levels - 1), path));
      return namespace ? { is: "namespace", namespace } : { is: "missing" };
    }

    const [top] = dotted.split(".");
    const isStandard = STANDARD_MODULES.has(top);
    const under = (root: string) => {
      const namespace = this.#at(joinPath(root, path));
      // A bare folder is a package only if it has what is imported: it may just share a library's name.
      const isReal = namespace?.target !== undefined || names.some(({ imported }) => namespace?.child?.(imported));
      // A script named after a library imports the library. A package may well import from itself.
      const isShadow = namespace?.target === from && !namespace.child;
      return isReal && !isShadow ? namespace : undefined;
    };
    const roots = this.#rootsSeenFrom(folderOf(from));
    const namespace = isStandard
      ? firstOf(roots.slice(0, 1).filter((root) => root === folderOf(from)), under)
      : firstOf(roots, under) ?? only(this.#rootsOfAllPackages().flatMap((root) => under(root) ?? []));
    if (namespace) return { is: "namespace", namespace };
    const isOurs = !isStandard && roots.some((root) => this.#at(joinPath(root, top))?.target?.endsWith("__init__.py"));
    return isOurs ? { is: "missing" } : { is: "external", name: dotted, isStandard };
  }

  /** The folder that holds the importer's top-level package, then the roots of the projects around it. */
  readonly #rootsSeenFrom = memoize((folder: string): string[] => {
    const upwards = [folder, ...foldersAbove(folder)];
    const outside = upwards.filter((it) => !this.#isPackage(it));
    const isScriptFolder = !upwards.some((it) => this.#isPackage(it));
    const projects = this.#packages.filter(({ root }) => isWithin(root, folder)).toReversed().flatMap(rootsOf);
    const first = isScriptFolder ? folder : folderOf(upwards.findLast((it) => this.#isPackage(it))!);
    return [...new Set([first, ...projects, ...outside.flatMap((it) => [it, joinPath(it, "src")])])];
  });

  readonly #rootsOfAllPackages = once(() => [...new Set(this.#packages.filter(({ name }) => name).flatMap(rootsOf))]);

  #isPackage(folder: string): boolean {
    return this.context.sources.has(joinPath(folder, "__init__.py"));
  }

  entries(): DeclaredEntryPoint[] {
    const libraries = this.#packages.filter(({ name }) => name).flatMap((pkg) => this.#libraries(pkg));
    const declared = this.#packages.flatMap((pkg) => this.#commands(pkg));
    const scripts = [...this.context.sources].flatMap(([path, { mainLine }]): DeclaredEntryPoint[] => {
      if (declared.some((entry) => entry.path === path)) return [];
      if (nameOf(path) !== "__main__.py") return mainLine ? [script(`python ${path}`, citeLine(path, mainLine))] : [];
      const name = relativePath(this.#rootsSeenFrom(folderOf(path))[0], folderOf(path)).replaceAll("/", ".");
      return [script(name ? `python -m ${name}` : `python ${path}`, citeLine(path, mainLine ?? 1))];
    });
    return [...libraries, ...declared, ...scripts];
  }

  /** The packages of a distribution, its modules that have `__all__`, and a lone module of its own name. */
  #libraries(pkg: Package): DeclaredEntryPoint[] {
    const ownName = pkg.name!.value.toLowerCase().replace(/[-.]/g, "_");
    return [...this.context.sources].flatMap(([path, { exports }]): DeclaredEntryPoint[] => {
      const root = rootsOf(pkg).find((root) => isWithin(root, path));
      if (root === undefined || !path.endsWith(".py") || this.#nearestPackage(path) !== pkg) return [];
      const stem = path.replace(/(?:\/__init__)?\.py$/, "");
      const segments = relativePath(root, stem).split("/");
      const isEntry = this.#isPackage(stem) || exports.length > 0 || segments.join(".").toLowerCase() === ownName;
      if (!isEntry || !segments.every((segment) => /^\p{L}[\p{L}\p{N}_]*$/u.test(segment))) return [];
      const cite = citeLine(path, exports[0]?.line ?? 1);
      return [{ kind: "library", name: segments.join("."), path, package: pkg, namespace: this.#at(stem), cite }];
    });
  }

  #nearestPackage(path: string): Package | undefined {
    return firstOf(foldersAbove(path), (folder) => this.#packages.find(({ root, name }) => name && root === folder));
  }

  #commands(pkg: Package): DeclaredEntryPoint[] {
    return pkg.entries.filter(({ kind }) => kind === "command").flatMap(({ name, targets: [target = ""], cite }) => {
      const [module, start] = target.split("[")[0].split(":").map((part) => part.trim());
      const path = firstOf(rootsOf(pkg), (root) => this.#at(joinPath(root, module.replaceAll(".", "/")))?.target);
      return path === undefined ? [] : [{ kind: "command" as const, name, path, package: pkg, start, cite }];
    });
  }
}

function rootsOf({ root, sourceRoots }: Package): string[] {
  return [...sourceRoots, "src", ""].map((folder) => joinPath(root, folder));
}

function script(name: string, cite: Cite): DeclaredEntryPoint {
  return { kind: "command", name, path: cite.path, cite };
}

/** Another project's module counts only when no second project has one of the same name. */
function only<T>(candidates: T[]): T | undefined {
  return candidates.length === 1 ? candidates[0] : undefined;
}
