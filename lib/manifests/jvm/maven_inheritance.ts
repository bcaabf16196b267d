import type { Cited } from "../../base/cite.ts";
import { distinctBy, firstOf } from "../../base/collections.ts";
import type { CatalogFacts, Dependency, FactsByPath, Inheritance } from "../types.ts";
import { expanded } from "../variables.ts";

/** `${name}`. */
export const PROPERTY = /\$\{([\w.-]{1,100})\}/g;

const LONGEST_LINEAGE = 20;
const NOT_INHERITED = new Set(["parent", "platform", "plugin"]);

/** Gives a POM the properties, managed versions and dependencies of those of its parents that the codebase holds. */
export function mavenInheritance(facts: FactsByPath): Inheritance {
  const poms = [...facts.values()].filter((file) => file.package?.manager?.name === "mvn");
  const byName = Map.groupBy(poms, (file) => file.package!.name?.value);
  const named = (name: string) => byName.get(name)?.length === 1 ? byName.get(name)![0] : undefined;

  function lineageOf(pom: CatalogFacts): CatalogFacts[] {
    const lineage = [pom];
    for (let wanted = pom.defaults?.parent; wanted && lineage.length < LONGEST_LINEAGE;) {
      const placed = facts.get(wanted.path);
      const parent = placed?.package?.name?.value === wanted.name ? placed : named(wanted.name);
      if (!parent || lineage.includes(parent)) break;
      lineage.push(parent);
      wanted = parent.defaults?.parent;
    }
    return lineage;
  }

  function resolverOf(lineage: readonly CatalogFacts[]) {
    const properties = new Map(lineage.toReversed().flatMap(({ defaults }) => defaults?.properties ?? []));
    const expand = (text: string) => expanded(text, PROPERTY, properties);
    const resolve = (one: Dependency) => ({
      ...one,
      name: expand(one.name),
      declared: one.declared && expand(one.declared),
    });
    return { expand, resolve, managed: lineage.flatMap(({ defaults }) => defaults?.versions ?? []).map(resolve) };
  }

  return (pkg) => {
    const lineage = lineageOf(facts.get(pkg.manifest)!);
    const { expand, resolve, managed } = resolverOf(lineage);
    const imported = managed.filter(({ scope }) => scope === "platform").flatMap(({ name }) => named(name) ?? [])
      .flatMap((bom) => resolverOf(lineageOf(bom)).managed);
    const versions = Map.groupBy([...managed, ...imported], ({ name }) => name);
    const inherited = lineage.slice(1).flatMap((parent) => parent.package!.dependencies)
      .filter(({ scope }) => !NOT_INHERITED.has(scope));
    const field = (cited?: Cited<string>) => cited && { ...cited, value: expand(cited.value) };
    return {
      ...pkg,
      name: field(pkg.name),
      version: field(pkg.version),
      license: firstOf(lineage, ({ defaults }) => defaults?.license),
      dependencies: distinctBy([...pkg.dependencies, ...inherited].map(resolve), ({ name }) => name).map((one) => ({
        ...one,
        declared: one.declared ?? firstOf(versions.get(one.name) ?? [], ({ declared }) => declared),
        scope: one.scope || versions.get(one.name)?.[0].scope || "runtime",
        isLocal: byName.has(one.name) || undefined,
      })),
    };
  };
}
