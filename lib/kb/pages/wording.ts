/** Phrases that several pages share. */

import type { Cite } from "../../base/cite.ts";
import { countBy, sumBy } from "../../base/collections.ts";
import { sortedBy, sortedSet } from "../../base/order.ts";
import { nameOf, relativePath } from "../../base/paths.ts";
import { counted } from "../../base/text.ts";
import { subfolder } from "../../codebase/modules/partition.ts";
import type { Codebase, CodeSymbol } from "../../codebase/types.ts";
import type { SnapshotFile } from "../../snapshot/types.ts";
import type { ModuleOutline } from "./outline.ts";

const HIGHLIGHTS = 5;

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
  const languages = languagesOf(files).slice(0, 2).map(({ language }) => language);
  const isOneLanguage = files.every(({ language }) => language === languages[0]) && languages.length === 1;
  const lines = counted(sumBy(files, ({ lines }) => lines), "line");
  return `${counted(files.length, isOneLanguage ? `${languages[0]} file` : "file")}, ${lines}`;
}

/** `18 source, 12 test, 1 config`: what the files are for, the commonest first. */
export function rolesOf(files: readonly SnapshotFile[]): string {
  return sortedBy(countBy(files, roleLabel), ([, count]) => -count, ([label]) => label)
    .map(([label, count]) => `${count} ${label}`).join(", ");
}

/** The role of a file, told apart further where that matters: `source` is product code alone. */
export function roleLabel({ role, purpose }: SnapshotFile): string {
  return purpose === "fixture" || purpose === "benchmark" || (purpose === "tooling" && role === "source")
    ? purpose
    : role;
}

/** The top-level definitions of a file: the public before the exported before the rest, and the largest first. */
export function mainDefinitions(codebase: Codebase, path: string): string[] {
  const reach = ({ isPublic, visibility }: CodeSymbol) => isPublic ? 0 : visibility === "public" ? 1 : 2;
  const bulk = (symbol: CodeSymbol) => sumBy([symbol, ...symbol.members], ({ start, end }) => end - start + 1);
  const topLevel = codebase.symbolsIn(path).filter(({ owner, name }) => !owner && name !== "default");
  return [...new Set(sortedBy(topLevel, reach, (symbol) => -bulk(symbol)).map(({ name }) => name))];
}

/** What a module holds, from evidence: its subfolders, or what its central files define, or those files. */
export function highlightsOf(codebase: Codebase, { module: { root, files }, shown }: ModuleOutline): string {
  const nested = files.map(({ path }) => subfolder(root, path)).filter((folder) => folder !== root);
  const subfolders = sortedSet(nested).map((folder) => `${nameOf(folder)}/`);
  if (subfolders.length > 1 && nested.length > files.length / 2) return listed(subfolders);

  const perFile = shown.slice(0, HIGHLIGHTS).map(({ path }) => mainDefinitions(codebase, path));
  const inTurn = Array.from({ length: HIGHLIGHTS }, (_, i) => perFile.flatMap((names) => names[i] ?? [])).flat();
  const names = [...new Set(inTurn)].slice(0, HIGHLIGHTS);
  return names.length > 0 ? names.join(", ") : listed(shown.map(({ path }) => relativePath(root, path)));
}

function listed(names: readonly string[]): string {
  const rest = names.length - HIGHLIGHTS;
  return names.slice(0, HIGHLIGHTS).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
