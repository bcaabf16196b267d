/** Tells work whose outcome follows from a snapshot alone, and so may be cached, from work that met an accident. */

import { analyseSnapshot, type AnalysisOptions, type AnalysisPorts } from "../analyse.ts";
import type { Codebase } from "../codebase/types.ts";
import type { FactReader } from "../facts/types.ts";
import type { Repository } from "../ports.ts";
import { takeSnapshot } from "../snapshot/snapshot.ts";
import type { Snapshot } from "../snapshot/types.ts";

/** What is done with a codebase. It may write to the cache, and nowhere else. */
export interface Work<Extract, Result> {
  extract(codebase: Codebase, isRepeatable: () => boolean): Extract;
  /** By now the codebase is free to go, but for what the extract refers to. */
  finish(extract: Extract): Result;
}

export interface Outcome<Result> {
  result: Result;
  /** Whether no parser has failed, and no text has been lost, up to now. */
  isRepeatable(): boolean;
}

/**
 * Analyses `snapshot` and does `work` on the codebase. If a file changes before its text is fetched, both are done
 * again on a new snapshot that holds its text from the start.
 */
export async function analyseFor<Extract, Result>(
  work: Work<Extract, Result>,
  { snapshot, repository }: { snapshot: Snapshot; repository: Repository },
  options: AnalysisOptions,
  ports: AnalysisPorts,
): Promise<Outcome<Result>> {
  const attempt = async (witness: Witness): Promise<Outcome<Result>> => {
    const { snapshot, reader } = witness;
    const isRepeatable = () => !witness.hasLostText && !witness.hasFailedToRead;
    const extract = await analyseSnapshot(snapshot, repository.folderName, options.largeFile, { ...ports, reader })
      .then((codebase) => work.extract(codebase, isRepeatable));
    return { result: work.finish(extract), isRepeatable };
  };
  const first = new Witness(snapshot, ports.reader);
  const outcome = attempt(first);
  await Promise.allSettled([outcome]);
  return first.hasLostText ? attempt(new Witness(takeSnapshot(repository, options.selection), ports.reader)) : outcome;
}

/** Passes on a snapshot and a reader, and notes their failures. */
class Witness {
  hasLostText = false;
  hasFailedToRead = false;
  readonly snapshot: Snapshot;
  readonly reader: FactReader;

  constructor(snapshot: Snapshot, reader: FactReader) {
    this.snapshot = {
      ...snapshot,
      text: (path) => {
        const text = snapshot.text(path);
        this.hasLostText ||= text === undefined && (snapshot.files.get(path)?.role ?? "binary") !== "binary";
        return text;
      },
    };
    this.reader = {
      read: (job) =>
        reader.read(job).catch((error) => {
          this.hasFailedToRead = true;
          throw error;
        }),
      rest: () => reader.rest?.(),
    };
  }
}
