/** The JavaScript packages of a codebase: which one a name means from where, and the sources behind their exports. */

import { firstOf, memoize, once } from "../../base/collections.ts";
import { folderOf, foldersAbove, isWithin, joinPath, relativePath } from "../../base/paths.ts";
import type { Package } from "../../manifests/types.ts";
import { memberTest } from "../../manifests/workspace_members.ts";
import type { LinkContext } from "../linking.ts";
import { applyAliases, fileAt, sourceOf } from "./source_files.ts";
import { Projects } from "./tsconfig.ts";

/** `@scope/name/sub` as `["@scope/name", "./sub"]`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const segments = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  const name = segments.slice(0, length).join("/").replace(/(?<=.)@.*/, "");
  return [name, [".", ...segments.slice(length)].join("/")];
}

export class Packages {
  readonly all: Package[];
  readonly projects: Projects;
  readonly #byRoot: Map<string, Package[]>;
  readonly #byName: Map<string | undefined, Package[]>;

  constructor(private readonly context: LinkContext) {
    this.all = context.catalog.packages.filter(({ ecosystem }) => ecosystem === "npm");
    this.#byRoot = Map.groupBy(this.all, ({ root }) => root);
    this.#byName = Map.groupBy(this.all, ({ name }) => name?.value);
    this.projects = new Projects(context, (from, specifier) => {
      const [name, subpath] = splitSpecifier(specifier);
      const root = this.named(folderOf(from), name)?.root;
      const path = root === undefined ? undefined : joinPath(root, subpath);
      return path !== undefined && context.snapshot.files.has(path) ? path : undefined;
    });
  }

  /** The packages whose folders hold `folder`, nearest first. */
  readonly around = memoize((folder: string): Package[] =>
    [folder, ...foldersAbove(folder)].flatMap((root) => this.#byRoot.get(root) ?? [])
  );

  /** The package of this codebase that `name` means in `folder`: itself, a linked folder, or a workspace member. */
  named(folder: string, name: string): Package | undefined {
    const enclosing = this.around(folder);
    for (const pkg of enclosing) {
      if (pkg.name?.value === name) return pkg;
      const dependency = pkg.dependencies.find((it) => (it.alias ?? it.name) === name);
      if (!dependency) continue;
      const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.*)/.exec(dependency.declared ?? "")?.[1];
      if (linked !== undefined) return this.#byRoot.get(joinPath(pkg.root, linked))?.[0];
      return this.#member(folder, dependency.name);
    }
    return this.#member(folder, name);
  }

  #member(folder: string, name: string): Package | undefined {
    return this.#byName.get(name)?.find((pkg) =>
      this.#workspaces().some(({ root, holds }) =>
        isWithin(root, folder) && isWithin(root, pkg.root) && holds(relativePath(root, pkg.root))
      )
    );
  }

  readonly #workspaces = once(() =>
    this.context.catalog.workspaces.filter(({ ecosystem }) => ecosystem === "npm").map(({ members, cite }) => {
      return { root: folderOf(cite.path), holds: memberTest(members.filter((glob) => !glob.startsWith("!"))) };
    })
  );

  /** The source file behind a subpath of a package, such as `.` or `./cors`. */
  fileOf(pkg: Package, subpath: string): string | undefined {
    const exported = this.#byRoot.get(pkg.root)!.flatMap(({ entries }) => entries)
      .filter(({ kind }) => kind === "library").map(({ name, targets }) => ({ pattern: name, targets }));
    const targets = applyAliases(exported, subpath) ?? [subpath === "." ? "index.js" : subpath];
    return this.sourceOf(pkg, targets) ??
      (subpath === "." ? fileAt(this.context.snapshot, joinPath(pkg.root, "src")) : undefined);
  }

  /** The source behind the first of `targets` that has one; a declaration file only as a last resort. */
  sourceOf(pkg: Package, targets: readonly string[]): string | undefined {
    const projects = this.projects.around(pkg.root);
    const found = targets.flatMap((target) => sourceOf(this.context.snapshot, pkg.root, target, projects) ?? []);
    return found.find((path) => !/\.d\.[cm]?ts$/.test(path)) ?? found[0];
  }

  /** The file that an import of a folder means by that folder's own manifest. */
  mainOf(folder: string): string | undefined {
    return firstOf(this.#byRoot.get(folder) ?? [], (pkg) => this.fileOf(pkg, "."));
  }
}
