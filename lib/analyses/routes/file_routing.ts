/** What the frameworks share that take their routes from the names and exports of files. */

import { citeLine } from "../../base/cite.ts";
import { foldersAbove, joinPath } from "../../base/paths.ts";
import { DEFAULT_EXPORT, MODULE_VALUE } from "../../languages/facts.ts";
import type { Unit } from "../../link/units.ts";
import type { Catalog } from "../../manifests/types.ts";
import type { Declaration } from "./router.ts";
import type { Term } from "./term.ts";
import type { Tracer } from "./tracer.ts";

/** The folder of the nearest package around a file, if that has the dependency. */
function projectOf(path: string, dependency: string, { packages }: Catalog): string | undefined {
  for (const folder of foldersAbove(path)) {
    const found = packages.find(({ root, ecosystem }) => root === folder && ecosystem === "npm");
    if (found) return found.dependencies.some(({ name }) => name === dependency) ? folder : undefined;
  }
}

/** The files of each npm package that has the dependency, by its folder. */
export function projectsUsing(dependency: string, units: readonly Unit[], tracer: Tracer): [string, Unit[]][] {
  const projects = Map.groupBy(units, ({ path }) => projectOf(path, dependency, tracer.usage.catalog));
  return [...projects].flatMap(([root, members]) => root === undefined ? [] : [[root, members]]);
}

/** A project's manifest as the place that declares its application. */
export function manifestOf(root: string): Declaration {
  return { cite: citeLine(joinPath(root, "package.json"), 1) };
}

/** What a file exports under a name, and where: at its definition if that is in the file. */
export function exportOf(
  unit: Unit | undefined,
  name: string,
  tracer: Tracer,
): { term: Term; at: Declaration } | undefined {
  const exported = unit?.exported(name) ?? (name === DEFAULT_EXPORT ? unit?.exported(MODULE_VALUE) : undefined);
  if (!unit || !exported) return undefined;
  const term = tracer.term(exported.value, { unit });
  const { start, end } = term.symbol?.unit === unit ? term.symbol : { start: exported.line, end: exported.line };
  return { term, at: { cite: { path: unit.path, start, end } } };
}
