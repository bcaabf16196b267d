import type { Clock, Repository } from "../ports.ts";
import { type Observations, Observer, recheck } from "./observations.ts";
import { type ReadFile, readFile, takeSnapshot } from "./snapshot.ts";
import type { Selection, Snapshot } from "./types.ts";

interface Taken {
  snapshot: Snapshot;
  observations: Observations;
  /** By zone, path and configured language, since a file's role depends on what lies around it. */
  files: Map<string, ReadFile>;
}

/** Gives snapshots of one repository as it changes, reading only the files that did. */
export class SnapshotTracker {
  #last?: Taken;

  constructor(private readonly selection: Selection, private readonly clock: Clock) {}

  /** The files as they are now. While nothing has changed it is the same object as before. */
  current(repository: Repository): Snapshot {
    const now = this.clock.now().getTime();
    const last = this.#last;
    const found = last && recheck(last.observations, repository, now);
    this.#last = last && found?.holds
      ? { ...last, observations: found.standing }
      : retake(new Observer(repository, now, found?.standing), this.selection, last?.files);
    return this.#last.snapshot;
  }
}

/**
 * Takes a snapshot through `observer`. A file of `earlier` that is unchanged is not read. Only the first `bytesKept` of
 * text stay in memory, and the rest is read again when it is asked for.
 */
export function retake(
  observer: Observer,
  selection: Selection,
  earlier?: Taken["files"],
  bytesKept = Infinity,
): Taken {
  const files = new Map<string, ReadFile>();
  const snapshot = takeSnapshot(observer.repository, selection, (folder, path, zone, language) => {
    const key = JSON.stringify([zone, path, language?.name]);
    const known = earlier?.get(key);
    const read = known && observer.isUnchanged(path) ? known : readFile(folder, path, zone, language);
    if (read.text !== undefined) bytesKept -= read.file.size;
    files.set(key, bytesKept < 0 ? { file: read.file } : read);
    return files.get(key)!;
  });
  return { snapshot, observations: observer.record(), files };
}
