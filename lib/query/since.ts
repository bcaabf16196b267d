/** The change that the work tree makes to a commit, definition by definition. */

import { analyse, type AnalysisOptions, type FactStore } from "../analyse.ts";
import { citeLine } from "../base/cite.ts";
import { linesOf } from "../base/text.ts";
import type { Codebase } from "../codebase/types.ts";
import { CONFIG_PATH } from "../config/types.ts";
import type { FactReader } from "../facts/types.ts";
import { changesSince, type FileChange } from "../git/changes.ts";
import { withChangesUndone } from "../git/undone_folder.ts";
import type { Repository } from "../ports.ts";
import type { Change } from "./impact.ts";
import { ownersByLine } from "./lookup.ts";
import { changedSymbol, dependantsOf, importersOf, type Reached } from "./reach.ts";

export interface SinceRequest {
  repository: Repository;
  /** The work tree, analysed with `options`. */
  codebase: Codebase;
  options: AnalysisOptions;
  reader: FactReader;
}

/** What differs from `revision`. The earlier code is linked too, since only there does what was removed have callers. */
export async function changeSince(revision: string, request: SinceRequest): Promise<Change> {
  const { repository, codebase: now } = request;
  const changes = changesSince(repository, now.snapshot, revision);
  const before = changes.some((change) => change.before) ? await analyseEarlier(changes, request) : undefined;
  return {
    changed: changes.map(({ path, status }) => ({ id: path, status })),
    starts: changes.flatMap(({ path }) => [...edited(path, before, now), ...before ? orphaned(path, before, now) : []]),
    paths: changes.map(({ path }) => path),
  };
}

function analyseEarlier(
  changes: FileChange[],
  { repository, codebase, options, reader }: SinceRequest,
): Promise<Codebase> {
  const cache: FactStore = {
    get: ({ file: { path, hash } }) =>
      codebase.snapshot.files.get(path)?.hash === hash ? codebase.facts.get(path) : undefined,
  };
  // Both sides are read by today's settings, or a change of those would look like one of the code.
  const files = withChangesUndone(repository.files, changes.filter(({ path }) => path !== CONFIG_PATH));
  return analyse({ ...repository, files }, options, { reader, cache });
}

/** The lines of a file by the innermost definition around them; undefined stands for the top level. */
function linesByOwner(codebase: Codebase | undefined, path: string): Map<string | undefined, [number, string][]> {
  const lines = linesOf(codebase?.snapshot.text(path) ?? "");
  const symbols = codebase?.symbolsIn(path) ?? [];
  const owners = ownersByLine(symbols);
  const numbered = lines.map((text, i): [number, string] => [i + 1, text.trim()]).filter(([, text]) => text !== "");
  const byOwner = Map.groupBy(numbered, ([line]) => owners[line]?.id);
  // `const { a, b } = pair` defines two names, and its lines are those of both.
  for (const { id, start, end } of symbols) {
    const owner = owners[start];
    if (owner?.start === start && owner.end === end) byOwner.set(id, byOwner.get(owner.id) ?? []);
  }
  return byOwner;
}

/** The definitions of a file whose own lines are new or different, and its new lines at the top level. */
function edited(path: string, before: Codebase | undefined, now: Codebase): Reached[] {
  if (!now.snapshot.files.get(path)?.lines) return [];
  const [old, current] = [linesByOwner(before, path), linesByOwner(now, path)];
  const textOf = (lines: [number, string][] | undefined) => lines?.map(([, text]) => text).join("\n");
  const symbols = now.symbolsIn(path).filter(({ id }) => textOf(current.get(id)) !== textOf(old.get(id)));
  const known = new Set(old.get(undefined)?.map(([, text]) => text));
  const added = current.get(undefined)?.filter(([, text]) => !known.has(text)).map(([line]) => line) ?? [];
  const lines = added.length > 0 || symbols.length > 0 ? added : [1];
  const topLevel = lines.map((line): Reached => ({ distance: 0, cite: citeLine(path, line), confidence: "high" }));
  return [...symbols.map(changedSymbol), ...topLevel];
}

/** What referred to a definition or file that is gone, and is itself still there. */
function orphaned(path: string, before: Codebase, now: Codebase): Reached[] {
  const current = (id: string, file: string) => now.symbolsIn(file).find((symbol) => symbol.id === id);
  const dependants = [
    ...before.symbolsIn(path).filter(({ id }) => !current(id, path))
      .flatMap((symbol) => dependantsOf(before, symbol, changedSymbol(symbol))),
    ...now.snapshot.files.has(path) ? [] : importersOf(before, path),
  ];
  return dependants.flatMap((dependant): Reached[] => {
    const { path: file } = dependant.cite;
    const symbol = dependant.symbol && current(dependant.symbol.id, file);
    if (!now.snapshot.files.get(file)?.lines || (dependant.symbol && !symbol)) return [];
    // The lines of a file that has changed too are no longer those that the earlier code cites.
    const isSameFile = now.snapshot.files.get(file)!.hash === before.snapshot.files.get(file)!.hash;
    const cite = isSameFile ? dependant.cite : symbol ? changedSymbol(symbol).cite : citeLine(file, 1);
    return [{ ...dependant, symbol, cite }];
  });
}
