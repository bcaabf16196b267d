/** Joins the facts of all files into one codebase. */

import { memoize } from "../base/collections.ts";
import { nameOf } from "../base/paths.ts";
import { linkCatalog, rootPackage } from "../catalog/link.ts";
import type { Catalog } from "../catalog/types.ts";
import type { FileFacts } from "../facts/types.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { Findings } from "./findings.ts";
import { linkCalls } from "./linker/calls.ts";
import { Evaluator } from "./linker/evaluator.ts";
import { linkImports } from "./linker/import_edges.ts";
import { Origins } from "./linker/origins.ts";
import { traceEntryPoints } from "./linker/public_api.ts";
import { linkRelations } from "./linker/relations.ts";
import { Survey } from "./linker/survey.ts";
import { createUnits, type LinkedSymbol, symbolsOf, type Unit } from "./linker/units.ts";
import { linkUses } from "./linker/uses.ts";
import type { Codebase } from "./types.ts";

export function linkCodebase(
  snapshot: Snapshot,
  unordered: ReadonlyMap<string, FileFacts>,
  folderName: string,
): Codebase {
  const facts = new Map(
    snapshot.files.keys().filter((path) => unordered.has(path)).map((path) => [path, unordered.get(path)!]),
  );
  const catalog = linkCatalog(
    new Map(facts.entries().flatMap(([path, { catalog }]) => catalog ? [[path, catalog]] : [])),
  );
  const { units, families } = createUnits(snapshot, facts, catalog);
  const symbolsIn = memoize((path: string) => units.has(path) ? symbolsOf(units.get(path)!) : []);
  const symbols = [...units.keys()].flatMap(symbolsIn);
  attachToOwners(symbols, units);

  const evaluator = new Evaluator(units);
  for (const symbol of symbols) if (symbol.definition.bases) symbol.ancestors = evaluator.members.ancestorsOf(symbol);
  const { calls, unresolvedCalls, uses } = linkReferences(evaluator);
  const entryPoints = traceEntryPoints(families, evaluator, snapshot);
  const linked = {
    name: projectName(catalog) ?? folderName,
    snapshot,
    facts,
    catalog,
    symbols,
    symbolsIn,
    ...linkImports(evaluator.names, [...calls, ...uses]),
    calls,
    unresolvedCalls,
    uses,
    relations: linkRelations(symbols, evaluator),
    entryPoints,
  };
  return Object.assign(new Findings(linked, new Survey(new Origins(evaluator), snapshot, calls)), linked);
}

/** File by file, so that what is worked out inside one is freed before it grows old. */
function linkReferences(evaluator: Evaluator): Pick<Codebase, "calls" | "unresolvedCalls" | "uses"> {
  const linked = [...evaluator.names.units.values()].map((unit) => {
    const references = { ...linkCalls(unit, evaluator), uses: linkUses(unit, evaluator) };
    evaluator.forget(unit);
    return references;
  });
  return {
    calls: linked.flatMap(({ calls }) => calls),
    unresolvedCalls: linked.flatMap(({ unresolvedCalls }) => unresolvedCalls),
    uses: linked.flatMap(({ uses }) => uses),
  };
}

/** A Go module goes by the last part of its path, less the major version. */
function projectName(catalog: Catalog): string | undefined {
  const root = rootPackage(catalog);
  const name = root?.name?.value;
  return name !== undefined && root?.ecosystem === "go" ? nameOf(name.replace(/\/v\d+$/, "")) : name;
}

/**
 * Makes members of the definitions that are written outside their type. It has an evaluator of its own, since what
 * that one remembers about members is incomplete.
 */
function attachToOwners(symbols: readonly LinkedSymbol[], units: ReadonlyMap<string, Unit>): void {
  const evaluator = new Evaluator(units);
  for (const symbol of symbols) {
    const { owner, within = symbol.index } = symbol.definition;
    const denoted = owner && evaluator.denote(owner, { unit: symbol.unit, within });
    if (denoted?.is !== "symbols") continue;
    symbol.owner = denoted.group[0];
    symbol.owner.members.push(symbol);
  }
  for (const unit of units.values()) {
    for (const { owner, ...base } of unit.facts.addedBases ?? []) {
      const [type, added] = [owner, base.type].map((expr) => evaluator.denote(expr, { unit, within: base.within }));
      // An outside interface would pass for the home of every member that cannot be found.
      if (type.is !== "symbols" || (base.relation === "implements" && added.is !== "symbols")) continue;
      (type.group[0].addedBases ??= []).push({ ...base, unit });
    }
  }
}
