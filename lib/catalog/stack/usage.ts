/** Matches what the code imports with what its manifests declare. */

import { z } from "zod";
import policy from "../../../policies/import_names.json" with { type: "json" };
import { firstOf, memoize } from "../../base/collections.ts";
import { sortedSet } from "../../base/order.ts";
import { foldersAbove } from "../../base/paths.ts";
import { loadPolicy } from "../../base/policy.ts";
import type { Codebase, ExternalImport } from "../../codebase/types.ts";
import { comparableName } from "../package.ts";
import type { Dependency, Ecosystem, Package } from "../types.ts";

/** The distributions that provide a Python module of another name. */
const DISTRIBUTIONS = new Map(Object.entries(
  loadPolicy("import_names", z.strictObject({ pypi: z.record(z.string(), z.array(z.string())) }), policy).pypi,
));

/** An import of an outside package, with the declaration that provides it. */
export interface Usage {
  imported: ExternalImport;
  /** The nearest package around the importing file that declares it. */
  provider?: { package: Package; dependency: Dependency };
}

type UsageSource = Pick<Codebase, "catalog" | "externalImports">;

/** The names under which a manifest may list what an import names, the most exact first. */
const LISTED_NAMES: Partial<Record<Ecosystem, (imported: string) => string[]>> = {
  npm: (name) => [name, `@types/${name.replace(/^@([^/]+)\//, "$1__")}`],
  pypi: (name) => prefixesOf(name, ".").flatMap((module) => [module, ...DISTRIBUTIONS.get(module) ?? []]),
  go: (name) => prefixesOf(name, "/"),
};

function prefixesOf(name: string, separator: string): string[] {
  const parts = name.split(separator);
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join(separator));
}

/** Every import of an outside package that is not part of a standard library. */
export function usagesOf({ catalog, externalImports }: UsageSource): Usage[] {
  const packagesAt = Map.groupBy(catalog.packages, ({ ecosystem, root }) => `${ecosystem}:${root}`);
  const declaredBy = memoize(indexDependencies);
  return externalImports.filter(({ isStandard }) => !isStandard).map((imported) => {
    const { ecosystem, from, name } = imported;
    const around = foldersAbove(from).flatMap((folder) => packagesAt.get(`${ecosystem}:${folder}`) ?? []);
    const names = (LISTED_NAMES[ecosystem]?.(name) ?? [name]).map((listed) => comparableName(ecosystem, listed));
    // A Go module sees only its own requirements.
    const visible = ecosystem === "go" ? around.slice(0, 1) : around;
    const provider = firstOf(names, (listed) =>
      firstOf(visible, (pkg) => {
        const dependency = declaredBy(pkg).get(listed);
        return dependency && { package: pkg, dependency };
      }));
    return { imported, provider };
  });
}

/** By the name that code imports, else by the real one. The first declaration of a name stands. */
function indexDependencies({ ecosystem, dependencies }: Package): Map<string, Dependency> {
  const keyed = (keyOf: (dependency: Dependency) => string) =>
    dependencies.toReversed().map((dependency) => [comparableName(ecosystem, keyOf(dependency)), dependency] as const);
  return new Map([...keyed(({ name }) => name), ...keyed(({ alias, name }) => alias ?? name)]);
}

/** Gives the declared outside packages that some files import, as ids such as `npm:zod@4.1.0`. */
export function outsidePackageFinder(source: UsageSource): (paths: Iterable<string>) => string[] {
  const byFile = Map.groupBy(usagesOf(source), ({ imported }) => imported.from);
  return (paths) =>
    sortedSet(
      [...paths].flatMap((path) => byFile.get(path) ?? [])
        .flatMap(({ provider }) => !provider || provider.dependency.isLocal ? [] : idOf(provider)),
    );
}

function idOf({ package: { ecosystem }, dependency }: NonNullable<Usage["provider"]>): string {
  const version = dependency.locked?.at(-1)?.value ?? dependency.declared?.replace(/^==/, "");
  return `${dependency.registry ?? ecosystem}:${comparableName(ecosystem, dependency.name)}${
    version ? `@${version}` : ""
  }`;
}
