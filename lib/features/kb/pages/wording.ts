/** Phrases that several pages share. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { subfolder } from "../../../analyses/modules/partition.ts";
import { prominenceInBulk } from "../../../analyses/prominence.ts";
import type { Cite } from "../../../base/cite.ts";
import { countBy, sumBy } from "../../../base/collections.ts";
import { sortedBy, sortedSet } from "../../../base/order.ts";
import { nameOf, relativePath } from "../../../base/paths.ts";
import { counted } from "../../../base/text.ts";
import type { SnapshotFile } from "../../../files/types.ts";
import { isTypeKind } from "../../../languages/facts.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import type { ModuleOutline } from "./outline.ts";

const HIGHLIGHTS = 5;
const MOST_SUBFOLDERS = 30;
const MOSTLY = 0.75;

/** Cites all of a file that is not empty. */
export function citeFile({ path, lines }: SnapshotFile): Cite {
  return { path, start: 1, end: lines };
}

/** The languages of the files with their lines, the most written first. */
export function languagesOf(files: readonly SnapshotFile[]): { language: string; lines: number }[] {
  const totals = [...Map.groupBy(files, ({ language }) => language)]
    .flatMap(([language, some]) => language ? { language, lines: sumBy(some, ({ lines }) => lines) } : []);
  return sortedBy(totals, ({ lines }) => -lines, ({ language }) => language);
}

/** `18 Python files, 7000 lines`. */
export function sizeOf(files: readonly SnapshotFile[]): string {
  const [{ language }] = files;
  const isOneLanguage = language !== undefined && files.every((file) => file.language === language);
  const lines = counted(sumBy(files, ({ lines }) => lines), "line");
  return `${counted(files.length, isOneLanguage ? `${language} file` : "file")}, ${lines}`;
}

/** `18 source, 12 test, 1 config`: what the files are for, the commonest first. */
export function rolesOf(files: readonly SnapshotFile[]): string {
  return sortedBy(countBy(files, roleLabel), ([, count]) => -count, ([label]) => label)
    .map(([label, count]) => `${count} ${label}`).join(", ");
}

/** The role of a file, told apart further where that matters: `source` is product code alone. */
function roleLabel({ role, purpose }: SnapshotFile): string {
  return purpose === "fixture" || purpose === "benchmark" || (purpose === "tooling" && role === "source")
    ? purpose
    : role;
}

/** The names that a file defines: the public before the exported before the rest, and the most prominent first. */
export function mainDefinitions(codebase: Codebase, path: string): string[] {
  const ranked = sortedBy(
    outermost(codebase, path),
    (it) => reachOf(codebase, it),
    (symbol) => -prominenceInBulk(codebase, symbol),
  );
  return [...new Set(ranked.map(({ qualifiedName }) => qualifiedName))];
}

/** What a module holds, from evidence: its subfolders, or its most prominent definitions, or its central files. */
export function highlightsOf(codebase: Codebase, { module: { root, files }, shown }: ModuleOutline): string {
  const nested = files.map(({ path }) => subfolder(root, path)).filter((folder) => folder !== root);
  const subfolders = sortedSet(nested).map((folder) => `${nameOf(folder)}/`);
  if (subfolders.length > 2 && nested.length >= MOSTLY * files.length) return listed(subfolders, MOST_SUBFOLDERS);

  const written = shown.filter(({ role }) => role !== "generated");
  const symbols = (written.length > 0 ? written : shown).flatMap(({ path }) => outermost(codebase, path));
  const standing = symbols.filter(({ owner, kind }) => !owner || isTypeKind(kind) || kind === "namespace");
  const ranked = sortedBy(standing, (it) => reachOf(codebase, it), (symbol) => -prominenceInBulk(codebase, symbol));
  const names = [...new Set(ranked.map(({ name }) => name))].slice(0, HIGHLIGHTS);
  return listed(names.length > 0 ? names : shown.map(({ path }) => relativePath(root, path)), HIGHLIGHTS);
}

/** The definitions at the top of a file, with the methods that it adds to the types of other files. */
function outermost(codebase: Codebase, path: string): CodeSymbol[] {
  return codebase.symbolsIn(path).filter(({ owner, name, isTest, isLocal }) =>
    owner?.path !== path && name !== "default" && !isTest && !isLocal
  ).flatMap(unwrapped);
}

/** A namespace that only wraps types, or extends one from elsewhere, says less than what it holds. */
function unwrapped(symbol: CodeSymbol): CodeSymbol[] {
  if (symbol.kind !== "namespace") return [symbol];
  const own = symbol.members.filter(({ path }) => path === symbol.path);
  const isWrapper = /\bextension /.test(symbol.signature) ||
    2 * own.filter(({ kind }) => kind === "method").length <= own.length;
  return isWrapper && own.length > 0 ? own.flatMap(unwrapped) : [symbol];
}

function reachOf({ isPublic }: Codebase, symbol: CodeSymbol): number {
  return isPublic(symbol) ? 0 : symbol.visibility === "public" ? 1 : 2;
}

/** `a, b and 3 more`. */
export function listed(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
