/** The change that the work tree makes to a commit, definition by definition. */

import { analyse, type AnalysisOptions } from "../analyse.ts";
import { citeLine } from "../base/cite.ts";
import { FileError } from "../base/errors.ts";
import { folderOf, foldersAbove, nameOf } from "../base/paths.ts";
import { linesOf } from "../base/text.ts";
import type { Codebase, CodeSymbol } from "../codebase/types.ts";
import type { FactReader } from "../facts/types.ts";
import { changesSince, type FileChange } from "../git/changes.ts";
import type { Entry, Folder, Repository } from "../ports.ts";
import type { Change } from "./impact.ts";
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
  const reusing: FactReader = {
    read: async (job) => {
      const isSame = codebase.snapshot.files.get(job.file.path)?.hash === job.file.hash;
      return (isSame ? codebase.facts.get(job.file.path) : undefined) ?? await reader.read(job);
    },
  };
  return analyse({ ...repository, files: withChangesUndone(repository.files, changes) }, options, { reader: reusing });
}

/** `files` with the earlier content of each changed file laid over it. */
function withChangesUndone(files: Folder, changes: readonly FileChange[]): Folder {
  const earlier = new Map(changes.map(({ path, before }) => [path, before]));
  const restored = changes.filter(({ status, before }) => status === "deleted" && before).map(({ path }) => path);
  const folders = new Set(restored.flatMap(foldersAbove));
  const extraIn = Map.groupBy([...restored, ...folders].filter(Boolean), folderOf);
  return {
    list(folder) {
      const present = files.stat(folder)?.kind === "folder" ? files.list(folder) : [];
      const extra = (extraIn.get(folder) ?? []).filter((path) => !present.some(({ name }) => name === nameOf(path)));
      const all = [
        ...present,
        ...extra.map((path): Entry => ({ name: nameOf(path), kind: folders.has(path) ? "folder" : "file" })),
      ];
      return all.filter(({ name }) => this.stat(folder === "" ? name : `${folder}/${name}`));
    },
    stat(path) {
      if (!earlier.has(path)) return folders.has(path) ? { kind: "folder", size: 0 } : files.stat(path);
      const content = earlier.get(path);
      return content && { kind: "file", size: content.length };
    },
    read(path) {
      const content = earlier.has(path) ? earlier.get(path) : files.read(path);
      if (!content) throw new FileError(path, "no such file");
      return content;
    },
    readRange: (path, offset, length) => files.readRange(path, offset, length),
    readLink: (path) => files.readLink(path),
  };
}

/** The lines of a file by the innermost definition around them; undefined stands for the top level. */
function linesByOwner(codebase: Codebase | undefined, path: string): Map<string | undefined, [number, string][]> {
  const lines = linesOf(codebase?.snapshot.text(path) ?? "");
  const owners: (CodeSymbol | undefined)[] = [];
  const outerFirst = codebase?.symbolsIn(path).toSorted((a, b) => (b.end - b.start) - (a.end - a.start)) ?? [];
  // A field that a method assigns lies within that method, whose change it must not hide.
  for (const symbol of outerFirst) {
    const around = owners[symbol.start];
    if (around && around !== symbol.owner) continue;
    for (let line = symbol.start; line <= symbol.end; line++) owners[line] = symbol;
  }
  const numbered = lines.map((text, i): [number, string] => [i + 1, text.trim()]).filter(([, text]) => text !== "");
  return Map.groupBy(numbered, ([line]) => owners[line]?.id);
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
