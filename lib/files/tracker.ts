import { type Observations, Observer } from "./observations.ts";
import { type ReadFile, readFile, takeSnapshot } from "./snapshot.ts";
import type { Selection, Snapshot } from "./types.ts";

interface Taken {
  snapshot: Snapshot;
  observations: Observations;
  /** By zone, path and configured language, since a file's role depends on what lies around it. */
  files: Map<string, ReadFile>;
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
