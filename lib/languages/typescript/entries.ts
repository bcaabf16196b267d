/** The ways into JavaScript packages: their `exports`, `main` and `bin`. */

import { citeLine } from "../../base/cite.ts";
import { distinctBy, firstOf } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { joinPath, nameOf, relativePath } from "../../base/paths.ts";
import { isProductCode } from "../../files/types.ts";
import type { DeclaredEntry, Package } from "../../manifests/types.ts";
import type { DeclaredEntryPoint, LinkContext, Namespace } from "../linking.ts";
import type { Packages } from "./packages.ts";
import { fileAt, sourceStems, starIn } from "./source_files.ts";

export function packageEntries(
  context: LinkContext,
  packages: Packages,
  namespaceOf: (path: string) => Namespace,
): DeclaredEntryPoint[] {
  const sources = [...context.sources.keys()].filter((path) => isProductCode(context.snapshot.files.get(path)!));

  function libraries(pkg: Package, { name, targets, cite }: DeclaredEntry): DeclaredEntryPoint[] {
    const subpaths = name.includes("*") ? expand(pkg, name, targets) : targets.length > 0 ? [name] : [];
    return subpaths.flatMap((subpath): DeclaredEntryPoint[] => {
      const path = packages.fileOf(pkg, subpath);
      if (path === undefined || !context.sources.has(path)) return [];
      const imported = joinPath(pkg.name?.value ?? pkg.root, subpath) || nameOf(path);
      return [{ kind: "library", name: imported, path, package: pkg, namespace: namespaceOf(path), cite }];
    });
  }

  /** The subpaths that a pattern such as `./utils/*` has sources for. */
  function expand(pkg: Package, pattern: string, targets: string[]): string[] {
    const stems = targets.flatMap((target) => sourceStems(pkg.root, target, packages.projects.around(pkg.root)));
    // A stem that is all wildcard fits only a pattern that is: `./*`, not `./dist/client/*`.
    const isBare = (stem: string) => /^(?:(?:src|source|lib)\/)?\*$/.test(relativePath(pkg.root, stem));
    const stars = firstOf(stems.filter((stem) => pattern.startsWith("./*") || !isBare(stem)), (stem) => {
      const found = sources.flatMap((path) => starIn(stem, path.replace(/(?:\.d)?\.\w+$/, "")) ?? []);
      return found.length > 0 ? found : undefined;
    });
    return (stars ?? []).map((star) => pattern.replace("*", () => star));
  }

  function command(pkg: Package, { name, targets, cite }: DeclaredEntry): DeclaredEntryPoint[] {
    const path = packages.sourceOf(pkg, targets);
    return path === undefined ? [] : [{ kind: "command", name, path, package: pkg, cite }];
  }

  /** Without `exports` or `main`, a published package is its `index.js`. */
  function implied(pkg: Package): DeclaredEntryPoint[] {
    const path = pkg.isPrivate ? undefined : fileAt(context.snapshot, joinPath(pkg.root, "index"));
    if (!pkg.name || path === undefined || pkg.entries.length > 0) return [];
    return libraries(pkg, { kind: "library", name: ".", targets: [nameOf(path)], cite: citeLine(path, 1) });
  }

  // package.json comes before jsr.json and deno.json, which mostly repeat its exports under another name.
  const ordered = sortedBy(packages.all, ({ manifest }) => nameOf(manifest) === "package.json" ? 0 : 1);
  const entries = ordered.flatMap((pkg) => [
    ...pkg.entries.flatMap((entry) => entry.kind === "library" ? libraries(pkg, entry) : command(pkg, entry)),
    ...implied(pkg),
  ]);
  const firstToExport = new Map(entries.toReversed().map((entry) => [entry.path, entry.package]));
  const distinct = distinctBy(entries, ({ kind, name, path }) => `${kind} ${name} ${path}`);
  return distinct.filter((entry) => firstToExport.get(entry.path) === entry.package);
}
