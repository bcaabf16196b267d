/** Recognises the technologies of `policies/technologies.json` by the packages, settings and files that show them. */

import picomatch from "picomatch";
import { z } from "zod";
import policy from "../../../policies/technologies.json" with { type: "json" };
import { type Cite, citeLine } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { folderOf } from "../../base/paths.ts";
import { loadPolicy } from "../../base/policy.ts";
import { comparableName } from "../package.ts";
import type { Dependency, Ecosystem, Tool } from "../types.ts";
import { depthOf, ownCatalog, ownPathTest, type StackSource } from "./own.ts";

const CATEGORY = z.enum([
  "runtime",
  "language",
  "package-manager",
  "backend",
  "frontend",
  "library",
  "styling",
  "data",
  "service",
  "build",
  "test",
  "lint",
  "docs",
  "infrastructure",
]);
const names = z.array(z.string().min(1)).default([]);
const packageIds = z.array(z.string().regex(/^[a-z]+:\S+$/)).default([]);

/** Every technology that plumb knows. */
export const TECHNOLOGIES = loadPolicy(
  "technologies",
  z.array(z.strictObject({
    name: z.string().min(1),
    category: CATEGORY,
    /** Other ways to write the name, in lower case. */
    aliases: names,
    /** Packages that are the technology, so that their version is its version. */
    packages: packageIds,
    /** Packages that only show it to be used, such as a database's drivers. `npm:@scope/*` stands for a whole scope. */
    clients: packageIds,
    images: names,
    /** Globs, matched in any folder. */
    files: names,
  })),
  policy,
);

export type Category = z.infer<typeof CATEGORY>;
type Technology = typeof TECHNOLOGIES[number];

/** One sign that the project uses a technology. */
export interface TechnologyUse {
  name: string;
  category: Category;
  /** The locked version where there is one, else the version or range as declared. */
  version?: string;
  /** The client package that shows it. */
  via?: string;
  /** The scope of the dependency that shows it. */
  scope?: string;
  cite: Cite;
}

const BY_PACKAGE = indexBy(({ packages }) => packages);
const BY_CLIENT = indexBy(({ clients }) => clients);
const BY_NAME = indexBy(({ name, aliases }) => [name.toLowerCase(), ...aliases]);

function indexBy(keysOf: (technology: Technology) => string[]): Map<string, Technology> {
  return new Map(TECHNOLOGIES.flatMap((technology) => keysOf(technology).map((key) => [key, technology] as const)));
}

/** Every sign of a technology in the project's own files: by name, and for each name the most telling first. */
export function technologyUses(source: StackSource): TechnologyUse[] {
  const { packages, tools } = ownCatalog(source);
  const uses = [
    ...packages.flatMap((pkg) => pkg.dependencies.flatMap((dependency) => useByDependency(pkg.ecosystem, dependency))),
    ...tools.flatMap(useByTool),
    ...usesByFile(source),
  ];
  return sortedBy(
    uses,
    ({ name }) => name.toLowerCase(),
    ({ version }) => version ? 0 : 1,
    ({ scope }) => scope === "runtime" ? 0 : scope === "peer" ? 2 : 1,
    ({ cite }) => depthOf(folderOf(cite.path)),
  );
}

/** What a summary names, in its order. */
const MAIN_CATEGORIES: Category[] = ["runtime", "backend", "frontend", "data", "test"];
const MAIN_WHEN_RUNTIME = new Set<Category>(["backend", "frontend", "data"]);
const MOST_MAIN = 12;

/**
 * The few technologies that say what kind of project this is. A framework counts only where the product needs it, and
 * a client package proves too little: a database's driver may be there for its data format alone.
 */
export function mainTechnologies(source: StackSource): TechnologyUse[] {
  const telling = technologyUses(source).filter(({ category, scope, via }) =>
    MAIN_CATEGORIES.includes(category) && !via &&
    (MAIN_WHEN_RUNTIME.has(category) ? scope === "runtime" : category === "runtime" || scope !== undefined)
  );
  return sortedBy(distinctBy(telling, ({ name }) => name), ({ category }) => MAIN_CATEGORIES.indexOf(category))
    .slice(0, MOST_MAIN);
}

function useByDependency(ecosystem: Ecosystem, dependency: Dependency): TechnologyUse[] {
  const { name, declared, locked, scope, isLocal, cite } = dependency;
  if (isLocal || scope === "indirect") return [];
  // A Go module's path ends in its major version.
  const id = `${ecosystem}:${comparableName(ecosystem, ecosystem === "go" ? name.replace(/\/v\d+$/, "") : name)}`;
  const itself = BY_PACKAGE.get(id);
  const version = locked?.map(({ value }) => value).join(", ") ?? declared;
  if (itself) return [useOf(itself, { version, scope, cite })];
  const served = BY_CLIENT.get(id) ?? BY_CLIENT.get(`${folderOf(id)}/*`);
  return served ? [useOf(served, { via: name, scope, cite })] : [];
}

function useByTool({ name, version, cite }: Tool): TechnologyUse[] {
  const technology = BY_NAME.get(name.toLowerCase());
  return technology ? [useOf(technology, { version, cite })] : [];
}

function usesByFile(source: StackSource): TechnologyUse[] {
  const isOwn = ownPathTest(source);
  const settings = [...source.snapshot.files.values()]
    .filter((file) => isOwn(file.path) && file.lines > 0 && file.role !== "doc" && file.role !== "source");
  const shallowFirst = sortedBy(settings, ({ path }) => depthOf(path));
  return TECHNOLOGIES.filter(({ files }) => files.length > 0).flatMap((technology) => {
    const matches = picomatch(technology.files.map((glob) => `**/${glob}`), { dot: true, windows: false });
    const file = shallowFirst.find(({ path }) => matches(path));
    return file ? useOf(technology, { cite: citeLine(file.path, 1) }) : [];
  });
}

function useOf({ name, category }: Technology, evidence: Omit<TechnologyUse, "name" | "category">): TechnologyUse {
  return { name, category, ...evidence };
}
