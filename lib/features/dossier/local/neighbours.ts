/** What the code graph joins to a file or a symbol. Each function returns one ranked list for each sort of link. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { prominenceOf } from "../../../analyses/prominence.ts";
import { citeLine } from "../../../base/cite.ts";
import { distinctBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { citeSymbol, type CodeSymbol, type Reference, withMembers } from "../../../link/graph.ts";
import { pointerOf, remoteness } from "../../query/lookup.ts";
import { callsReaching } from "../../query/sites.ts";
import type { Lead } from "../types.ts";
import { fileEntity, gathered, type Sighting, symbolEntity } from "./leads.ts";

/** A line of one file that needs another. */
interface Dependency {
  from: string;
  to: string;
  line: number;
  confidence: Lead["confidence"];
}

/** Its dependants, its tests, its dependencies, its definitions and the outside packages that it imports. */
export function aroundFile(codebase: Codebase, path: string): Lead[][] {
  const { importsOf, importsFrom, callsTo, usesOf, callsIn, usesIn } = codebase;
  const symbols = codebase.symbolsIn(path);
  const between = (imports: ReturnType<typeof importsOf>, references: Reference[], isInbound: boolean): Sighting[] => {
    const imported = new Set(imports.map(({ from, to }) => isInbound ? from : to));
    const dependencies: Dependency[] = [
      ...imports.map((edge) => ({ ...edge, confidence: "high" as const })),
      ...references.map((reference) => ({ ...reference, from: reference.path, to: reference.to.path })),
    ];
    return dependencies.filter(({ from, to }) => from !== to && codebase.snapshot.files.has(to))
      .map(({ from, to, line, confidence }) => {
        const other = isInbound ? from : to;
        const isTested = isTest(codebase, from) && !isTest(codebase, to);
        const kind = isTested ? "tests" : imported.has(other) ? "imports" : "uses";
        return { entity: fileEntity(codebase, other), kind, isInbound, confidence, cite: citeLine(from, line) };
      });
  };
  const inbound = between(importsOf(path), symbols.flatMap((symbol) => [...callsTo(symbol), ...usesOf(symbol)]), true);
  const packages = codebase.externalImports.filter(({ from, isStandard }) => from === path && !isStandard)
    .map(({ name, line }): Sighting => (
      { entity: { type: "package", name }, kind: "imports", confidence: "high", cite: citeLine(path, line) }
    ));
  return [
    ...dependantsAndTests(codebase, inbound),
    gathered(between(importsFrom(path), [...callsIn(path), ...usesIn(path)], false)),
    definitions(codebase, symbols.filter(({ owner, isLocal }) => owner?.path !== path && !isLocal)),
    gathered(packages),
  ];
}

/** Its file, its callers, its tests, what it calls, the types that it is related to and its members. */
export function aroundSymbol(codebase: Codebase, symbols: readonly CodeSymbol[]): Lead[][] {
  const { usesOf, callsIn, usesIn, relationsFrom, relationsTo } = codebase;
  const own = new Set(withMembers(symbols));
  const sighting = ({ path, line, from, to, confidence }: Reference, kind: string, isInbound: boolean): Sighting => {
    const isTested = isInbound && isTest(codebase, path) && !isTest(codebase, to.path);
    const other = isInbound ? from : to;
    const entity = other && !isTested ? symbolEntity(codebase, other) : fileEntity(codebase, path);
    return { entity, kind: isTested ? "tests" : kind, isInbound, confidence, cite: citeLine(path, line) };
  };
  const isFromOutside = ({ from }: Reference) => !from || !own.has(from);
  const isToOutside = (reference: Reference) => !isFromOutside(reference) && !own.has(reference.to);
  const inbound = [...own].flatMap((symbol) => [
    ...callsReaching(codebase, symbol).filter(isFromOutside).map((call) => sighting(call, "calls", true)),
    ...usesOf(symbol).filter(isFromOutside).map((use) => sighting(use, "uses", true)),
  ]);
  const paths = [...new Set([...own].map(({ path }) => path))];
  const outbound = (referencesIn: (path: string) => readonly Reference[], kind: string) =>
    gathered(paths.flatMap((path) => referencesIn(path)).filter(isToOutside).map((it) => sighting(it, kind, false)));
  const relations = symbols.flatMap((symbol) => [...relationsFrom(symbol), ...relationsTo(symbol)])
    .map(({ kind, from, to }): Sighting => {
      const isInbound = own.has(to);
      return {
        entity: symbolEntity(codebase, isInbound ? from : to),
        kind,
        isInbound,
        confidence: "high",
        cite: citeSymbol(from),
      };
    });
  const [first] = symbols;
  const homes = [fileEntity(codebase, first.path), ...first.owner ? [symbolEntity(codebase, first.owner)] : []];
  return [
    gathered(
      homes.map((entity) => ({
        entity,
        kind: "defines",
        isInbound: true,
        confidence: "high",
        cite: citeSymbol(first),
      })),
    ),
    ...dependantsAndTests(codebase, inbound),
    [...outbound(callsIn, "calls"), ...outbound(usesIn, "uses")],
    gathered(relations),
    definitions(codebase, symbols.flatMap(({ members }) => members)),
  ];
}

/** The most prominent first, and those that others can reach before the rest. */
export function byProminence(codebase: Codebase, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  return sortedBy(
    distinctBy(symbols, pointerOf),
    ({ path }) => remoteness(codebase, path),
    ({ visibility }) => visibility === "public" ? 0 : 1,
    (symbol) => -prominenceOf(codebase, symbol),
  );
}

function definitions(codebase: Codebase, symbols: readonly CodeSymbol[]): Lead[] {
  return gathered(
    byProminence(codebase, symbols)
      .map((symbol) => ({
        entity: symbolEntity(codebase, symbol),
        kind: "defines",
        confidence: "high",
        cite: citeSymbol(symbol),
      })),
  );
}

function dependantsAndTests(codebase: Codebase, inbound: Sighting[]): Lead[][] {
  const isProduct = ({ cite }: Sighting) => remoteness(codebase, cite.path) === 0;
  const dependants = inbound.filter(({ kind }) => kind !== "tests");
  return [
    [...gathered(dependants.filter(isProduct)), ...gathered(dependants.filter((it) => !isProduct(it)))],
    gathered(inbound.filter(({ kind }) => kind === "tests")),
  ];
}

function isTest({ snapshot }: Codebase, path: string): boolean {
  return snapshot.files.get(path)?.role === "test";
}
