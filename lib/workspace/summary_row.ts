/** The row that every text file has: what its facts were made from, and all of them but those of its code. */

import { memoizeWeakly } from "../base/collections.ts";
import { fromJsonBytes, joinSections, splitSections, toJsonBytes } from "../base/sections.ts";
import type { FactParts } from "../facts/packing/format.ts";
import type { FileSummary } from "../facts/types.ts";
import type { SnapshotFile } from "../files/types.ts";
import type { CatalogFacts } from "../manifests/types.ts";

/** The subject of facts that are to be read again, whatever the file holds then. */
export const UNSOUND = "";

interface Header {
  subject: string;
  /** What other files' links and findings can know of it without reading it. */
  standing: string;
  isParsed: boolean;
  hasCatalog: boolean;
}

/** All that the facts of a file depend on, with the hash of its text standing for that. */
export function subjectOf(file: SnapshotFile, largeFile: number): string {
  return JSON.stringify([{ ...file, path: undefined }, file.size > largeFile]);
}

export function summaryRow(file: SnapshotFile, subject: string, { summary, catalog, outline }: FactParts): Uint8Array {
  const isParsed = outline.length > 0, standing = [file.role, file.purpose, file.language, isParsed].join();
  const header: Header = { subject, standing, isParsed, hasCatalog: catalog.length > 0 };
  return joinSections([toJsonBytes(header), summary, catalog]);
}

export function markedUnsound(row: Uint8Array): Uint8Array {
  return joinSections([toJsonBytes({ ...headerOf(row), subject: UNSOUND }), ...splitSections(row).slice(1)]);
}

/** A row stays the same object while its file is unchanged, so a server decodes each once. */
export const headerOf: (row: Uint8Array) => Header = memoizeWeakly((row) => fromJsonBytes(splitSections(row)[0]));

export const summaryOf: (row: Uint8Array) => FileSummary = memoizeWeakly((row) => fromJsonBytes(partsOf(row).summary));

export function catalogFactsOf(row: Uint8Array): CatalogFacts {
  return fromJsonBytes(partsOf(row).catalog);
}

export function partsOf(row: Uint8Array): Pick<FactParts, "summary" | "catalog"> {
  const [, summary, catalog] = splitSections(row);
  return { summary, catalog };
}
