/** What queries keep from one run to the next. It is found by what it was made from, so none of it can be stale. */

import { fromJsonBytes, joinSections, splitSections, toJsonBytes } from "../../base/sections.ts";
import type { Snapshot, SnapshotFile } from "../../files/types.ts";
import { subjectOf } from "../../workspace/summary_row.ts";
import { inputsOf, type Workspace } from "../../workspace/workspace.ts";

export interface QueryCache {
  /** Plain data that follows from all the files and from `variant`. Only the last variant is kept. */
  ofCodebase<Value>(name: string, snapshot: Snapshot, variant: string, make: () => Promise<Value>): Promise<Value>;
  /** For each of `files`, bytes that follow from that file alone. */
  ofEachFile(name: string, files: readonly SnapshotFile[], make: (file: SnapshotFile) => Uint8Array): Uint8Array[];
}

export const KEEP_NOTHING: QueryCache = {
  ofCodebase: (_name, _snapshot, _variant, make) => make(),
  ofEachFile: (_name, files, make) => files.map(make),
};

/** For the graphs that `workspace` gives with this `largeFile`. */
export function queryCache(workspace: Workspace, largeFile: number): QueryCache {
  const { cache } = workspace;
  return {
    async ofCodebase<Value>(name: string, snapshot: Snapshot, variant: string, make: () => Promise<Value>) {
      const key = `${inputsOf(snapshot, largeFile)} ${variant}`;
      const known = cache.recall<Value>(name, key);
      if (known !== undefined) return known;
      // By the time that the value is made, a server's workspace may speak of a later snapshot.
      const wasRepeatable = workspace.isRepeatable, value = await make();
      if (wasRepeatable && workspace.isRepeatable) cache.keep(name, value, key);
      return value;
    },

    ofEachFile(name, files, make) {
      const known = cache.recallRows(name);
      const rows = new Map(files.map((file) => {
        const subject = subjectOf(file, largeFile), row = known.get(file.path);
        const isCurrent = row && fromJsonBytes(splitSections(row)[1]) === subject;
        return [file.path, isCurrent ? row : joinSections([make(file), toJsonBytes(subject)])];
      }));
      if (workspace.isRepeatable) cache.keepRows(name, rows);
      return Array.from(rows.values(), (row) => splitSections(row)[0]);
    },
  };
}
