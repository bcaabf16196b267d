/** Turns resolved imports into edges inside the codebase, uses of outside packages, and what stayed unresolved. */

import type { Problem } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import { type Import, WHOLE_MODULE } from "../../languages/facts.ts";
import type { Namespace } from "../../languages/linking.ts";
import type { ExternalImport, ImportEdge, Reference } from "../graph.ts";
import type { Names } from "../inference/names.ts";
import type { Unit } from "../units.ts";

/** What the imports of one file come to. */
export interface ImportLinks {
  imports: ImportEdge[];
  externalImports: ExternalImport[];
  unresolvedImports: Problem[];
  /** The files that each target of a written import stands for. */
  targets: [target: string, files: readonly string[]][];
}

/** `references` are the file's calls and uses, which stand in for imports in languages that need none. */
export function linkImports(unit: Unit, names: Names, references: readonly Reference[]): ImportLinks {
  const { path: from, facts, resolutions, rules } = unit;
  const edges: ImportEdge[] = [], externalImports: ExternalImport[] = [], unresolvedImports: Problem[] = [];
  const targets = new Map<string, readonly string[]>();
  for (const [index, resolution] of resolutions.entries()) {
    const imported = facts.imports[index];
    const { line, specifier, typeOnly = false, deferred = false } = imported;
    if (imported.isImplied) continue;
    const forTests = imported.isTest || rules.isTestOnly?.(from) ? { isTest: true } : {};
    if (resolution.is === "external") {
      const { name, isStandard } = resolution;
      externalImports.push({ from, line, ecosystem: rules.ecosystem, name, isStandard, ...forTests });
    } else if (resolution.is === "missing") {
      unresolvedImports.push({ path: from, line, reason: `no file for ${JSON.stringify(specifier)}` });
    } else if (resolution.is === "namespace") {
      for (const { target, files } of reached(imported, resolution.namespace, names)) {
        if (target === undefined || target === from) continue;
        targets.set(target, files);
        edges.push({ from, to: target, line, typeOnly, deferred, ...forTests });
      }
    }
  }
  const implied = impliedEdges(rules.hasImpliedImports ? references : importedByTools(unit, references), edges);
  const imports = distinctBy([...edges, ...implied], ({ to, line }) => `${line} ${to}`).sort((a, b) => a.line - b.line);
  return { imports, externalImports, unresolvedImports, targets: [...targets] };
}

/** The references to what a build tool imports for the file. */
function importedByTools({ path, rules }: Unit, references: readonly Reference[]): Reference[] {
  const offering = rules.ambient?.(path).flatMap(({ isAutomatic, files }) => isAutomatic ? files : []) ?? [];
  return offering.length > 0 ? references.filter(({ to }) => offering.includes(to.path) && !to.owner) : [];
}

/** An edge to each other file that is referred to and not imported, at its first reference. */
function impliedEdges(references: readonly Reference[], written: readonly ImportEdge[]): ImportEdge[] {
  const imported = new Set(written.map(({ to }) => to));
  const outward = references.filter(({ path, to }) => to.path !== path && !imported.has(to.path));
  return distinctBy(outward.sort((a, b) => a.line - b.line), ({ to }) => to.path)
    .map(({ path, line, to }) => ({ from: path, to: to.path, line, typeOnly: false, deferred: false }));
}

/** Each imported name depends on the submodule that it is, or else on the namespace, or else on its own file. */
function reached({ names: bound, isPattern }: Import, namespace: Namespace, names: Names): Namespace[] {
  if (isPattern) return namespace.files.map((path) => ({ target: path, files: [path] }));
  if (bound.length === 0) return [namespace];
  return bound.flatMap(({ imported }): Namespace[] => {
    if (imported === WHOLE_MODULE) return [namespace];
    const child = names.index.childOf(namespace, imported);
    if (child?.target !== undefined) return [child];
    const value = namespace.target === undefined ? names.inNamespace(namespace, imported) : undefined;
    return value?.is === "symbols" ? value.group.map(({ path }) => ({ target: path, files: [path] })) : [namespace];
  });
}
