/**
 * The links of one file as a row. Each part is a section of its own, so that a question decodes only what it needs.
 * The first holds the keys under which the file is found: what it defines, refers to, imports and could not resolve.
 */

import { memoize } from "../base/collections.ts";
import { fromJsonBytes, toJsonBytes } from "../base/sections.ts";
import type { SymbolKind, Visibility } from "../languages/facts.ts";
import type { MethodSet, RelationRecord } from "../link/edges/implied_relations.ts";
import type { ImportLinks } from "../link/edges/imports.ts";
import type { CodeSymbol, Reference, UseKind } from "../link/graph.ts";
import type { FileLinks } from "../link/link_file.ts";
import { ANY, type Key, keyOf, type Reads } from "../link/reads.ts";
import { packKeys } from "../store/key_set.ts";
import { contentOf, withReads } from "./tables.ts";

export const KEY = {
  defines: (name: string): Key => keyOf("(defines)", name),
  refersTo: (id: string): Key => keyOf(ANY.reference, id),
  imports: (target: string): Key => keyOf("(imports)", target),
  leavesUnresolved: (name: string): Key => keyOf("(unresolved)", name),
};

/** `suffix` follows the qualified name in the id. `owner` is an earlier record's position, or an id. */
export type SymbolRecord = [
  qualifiedName: string,
  suffix: string,
  nameLength: number,
  kind: SymbolKind,
  start: number,
  end: number,
  signature: string,
  doc: string | null,
  visibility: Visibility,
  isTest: 0 | 1,
  owner: number | string | null,
];

export interface SymbolsSection {
  records: SymbolRecord[];
  /** The ids of the ancestors, and for each type that has any its position and theirs in that list. */
  ancestorIds: string[];
  ancestors: [type: number, ancestors: number[]][];
}

/** A reference takes `CELLS` numbers: its line, its `from`, its target, and its kind and confidence. */
export interface ReferencesSection {
  targets: string[];
  calls: number[];
  uses: number[];
  unresolved: [line: number, name: string][];
}

export const CELLS = 4;
/** In place of the position of `from`. */
export const TOP_LEVEL = -1;
export const USE_KINDS: readonly UseKind[] = ["callback", "decorator", "fixture", "injection", "jsx", "type", "value"];

export interface RelationsSection {
  declared: RelationRecord[];
  methodSets: MethodSet[];
}

export function linksRow(links: FileLinks, reads: Reads): Uint8Array {
  const { symbols, imports, externalImports, unresolvedImports, targets, unresolvedCalls, methodSets } = links;
  const positions = new Map<CodeSymbol | undefined, number>(symbols.map((symbol, position) => [symbol, position]));
  const references = referencesSection(links, positions);
  const declared = links.relations.map(({ kind, from, to }): RelationRecord => [kind, from.id, to.id]);
  const keys = [
    ...symbols.map(({ name }) => KEY.defines(name)),
    ...references.targets.map(KEY.refersTo),
    ...imports.map(({ to }) => KEY.imports(to)),
    ...unresolvedCalls.map(({ name }) => KEY.leavesUnresolved(name)),
  ];
  const referredFiles = new Set([...links.calls, ...links.uses].map(({ to }) => to.path));
  const sections = [
    symbolsSection(links, positions),
    references,
    { imports, externalImports, unresolvedImports, targets } satisfies ImportLinks,
    { declared, methodSets } satisfies RelationsSection,
    [...referredFiles],
    links.outlook,
  ];
  return withReads(reads.keys(), packKeys(keys), ...sections.map(toJsonBytes));
}

export const keysIn = (row: Uint8Array): Uint8Array => contentOf(row)[0];
export const symbolsIn = (row: Uint8Array): SymbolsSection => fromJsonBytes(contentOf(row)[1]);
export const referencesIn = (row: Uint8Array): ReferencesSection => fromJsonBytes(contentOf(row)[2]);
export const importsIn = (row: Uint8Array): ImportLinks => fromJsonBytes(contentOf(row)[3]);
export const relationBytesIn = (row: Uint8Array): Uint8Array => contentOf(row)[4];
export const referredFilesIn = (row: Uint8Array): string[] => fromJsonBytes(contentOf(row)[5]);
export const outlookIn = (row: Uint8Array): string => fromJsonBytes(contentOf(row)[6]);

type Positions = ReadonlyMap<CodeSymbol | undefined, number>;

function symbolsSection({ symbols, ancestors }: FileLinks, positions: Positions): SymbolsSection {
  const ancestorIds: string[] = [];
  const numberOf = memoize(({ id }: CodeSymbol) => ancestorIds.push(id) - 1);
  const records = symbols.map((it): SymbolRecord => [
    it.qualifiedName,
    it.id.slice(`${it.path}::`.length + it.qualifiedName.length),
    it.name.length,
    it.kind,
    it.start,
    it.end,
    it.signature,
    it.doc ?? null,
    it.visibility,
    it.isTest ? 1 : 0,
    (it.definition.owner ? it.owner?.id : positions.get(it.owner)) ?? null,
  ]);
  return {
    records,
    ancestorIds,
    ancestors: [...ancestors].map(([it, all]) => [positions.get(it)!, all.map(numberOf)]),
  };
}

function referencesSection({ calls, uses, unresolvedCalls }: FileLinks, positions: Positions): ReferencesSection {
  const targets: string[] = [];
  const numberOf = memoize(({ id }: CodeSymbol) => targets.push(id) - 1);
  const cellsOf = (references: readonly (Reference & { kind?: UseKind })[]) => {
    const cells: number[] = [];
    for (const { line, from, to, confidence, kind } of references) {
      const sort = 2 * (kind ? USE_KINDS.indexOf(kind) : 0) + Number(confidence === "high");
      cells.push(line, positions.get(from) ?? TOP_LEVEL, numberOf(to), sort);
    }
    return cells;
  };
  return {
    targets,
    calls: cellsOf(calls),
    uses: cellsOf(uses),
    unresolved: unresolvedCalls.map(({ line, name }) => [line, name]),
  };
}
