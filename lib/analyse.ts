/** The one way from a repository to its model: snapshot, facts per file, linked codebase. */

import { sumBy } from "./base/collections.ts";
import { FileError } from "./base/errors.ts";
import { sortedBy } from "./base/order.ts";
import { linkCodebase } from "./codebase/link.ts";
import type { Codebase } from "./codebase/types.ts";
import type { Subject } from "./facts/cache.ts";
import type { PackedFacts } from "./facts/packing/format.ts";
import { Unpacker } from "./facts/packing/unpack.ts";
import type { FactReader, FileFacts } from "./facts/types.ts";
import type { Repository } from "./ports.ts";
import { takeSnapshot } from "./snapshot/snapshot.ts";
import type { Selection, Snapshot, SnapshotFile } from "./snapshot/types.ts";

export interface AnalysisOptions {
  selection: Selection;
  /** The size in bytes beyond which only a window of a file is parsed. */
  largeFile: number;
}

/** How far a step has come. */
export interface Count {
  done: number;
  total: number;
  /** Of the work, from 0 to 1, where the items differ in size. */
  share?: number;
}

/** Hears how an analysis is going. */
export interface Progress {
  step(name: string, count?: Count): void;
  /** Something went wrong that does not change the result. */
  warn(message: string): void;
}

/** Where facts wait for the next analysis. */
export interface FactStore {
  get(subject: Subject): PackedFacts | FileFacts | undefined;
  set?(subject: Subject, facts: PackedFacts): void;
  save?(): void;
}

export interface AnalysisPorts {
  /** Where it rejects with a `FileError`, that becomes the file's problem, and the next run tries again. */
  reader: FactReader;
  cache?: FactStore;
  progress?: Progress;
}

/** Enough to keep every parser busy, without queueing the text of a whole codebase. */
const FILES_IN_FLIGHT = 512;

/** Reads a repository into the linked model. */
export async function analyse(
  repository: Repository,
  options: AnalysisOptions,
  ports: AnalysisPorts,
): Promise<Codebase> {
  ports.progress?.step("Reading files");
  const snapshot = takeSnapshot(repository, options.selection);
  return await analyseSnapshot(snapshot, repository.folderName, options.largeFile, ports);
}

/** Links the files of a snapshot. `folderName` names a project that has no other name. */
export async function analyseSnapshot(
  snapshot: Snapshot,
  folderName: string,
  largeFile: number,
  ports: AnalysisPorts,
): Promise<Codebase> {
  const facts = await collectFacts(snapshot, largeFile, ports);
  ports.progress?.step("Linking");
  return linkCodebase(snapshot, facts, folderName);
}

/** The facts of each text file, from the cache or else the reader. */
export async function collectFacts(
  snapshot: Snapshot,
  largeFile: number,
  ports: AnalysisPorts,
): Promise<Map<string, FileFacts>> {
  const files = [...snapshot.files.values()].filter(({ role }) => role !== "binary" && role !== "minified");
  const known = new Map(files.map((file) => [file, ports.cache?.get({ file, largeFile })]));
  // Largest first, so that no parser is left alone with a long file at the end.
  const missing = sortedBy(files.filter((file) => !known.get(file)), (file) => -file.size);

  const queue = missing.values();
  const totalBytes = sumBy(missing, ({ size }) => size) || 1;
  let done = 0, bytes = 0;
  const drainQueue = async () => {
    for (const file of queue) {
      known.set(file, await readFacts(file, snapshot, largeFile, ports));
      bytes += file.size;
      ports.progress?.step("Parsing", { done: ++done, total: missing.length, share: bytes / totalBytes });
    }
  };
  const unpacker = new Unpacker();
  const opened = (facts: PackedFacts | FileFacts) => facts instanceof Uint8Array ? unpacker.unpack(facts) : facts;
  const recalled = files.filter((file) => known.get(file));
  const openRecalled = async () => {
    // The first jobs are then on their way, and a parser is starting.
    await Promise.resolve();
    for (const file of recalled) known.set(file, opened(known.get(file)!));
  };
  await Promise.all([...Array.from({ length: FILES_IN_FLIGHT }, drainQueue), openRecalled()]);
  // Facts take many times more room unpacked, so the parsers give up theirs first.
  ports.reader.rest?.();
  saveCache(ports);
  return new Map(files.map((file) => [file.path, opened(known.get(file)!)]));
}

async function readFacts(
  file: SnapshotFile,
  snapshot: Snapshot,
  largeFile: number,
  { reader, cache }: AnalysisPorts,
): Promise<PackedFacts | FileFacts> {
  try {
    const text = snapshot.text(file.path);
    if (text === undefined) throw new FileError(file.path, "no longer readable");
    const facts = await reader.read({ file, text, largeFile });
    cache?.set?.({ file, largeFile }, facts);
    return facts;
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return { secrets: [], injections: [], problems: [{ reason: error.reason }] };
  }
}

function saveCache({ cache, progress }: AnalysisPorts): void {
  if (cache?.save) progress?.step("Saving the cache");
  try {
    cache?.save?.();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    progress?.warn(`The cache was not saved: ${error.reason}`);
  }
}
