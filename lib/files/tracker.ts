/** Takes a snapshot with the help of an earlier one: folders are walked, and files read, only if they have changed. */

import type { Repository } from "../base/ports.ts";
import { type Observations, Observer, type Recheck } from "./observations.ts";
import { type Plan, type PlannedFile, planSnapshot } from "./plan.ts";
import { readFile } from "./read_file.ts";
import { snapshotOf } from "./snapshot.ts";
import type { Selection, Snapshot, SnapshotFile } from "./types.ts";

/** A snapshot without any text, and what was looked at to take it. Plain data, which survives JSON. */
export interface SnapshotRecord extends Omit<Snapshot, "files" | "text"> {
  files: SnapshotFile[];
  plan: Plan;
  /** What the plan rests on. */
  walked: Observations;
  /** What the files rest on. */
  read: Observations;
}

/** An earlier record, and how much of it still stands. */
export interface Earlier {
  record: SnapshotRecord;
  walked: Recheck;
  read: Recheck;
}

/** Only the first `bytesKept` of text stay in memory, and the rest is read again when it is asked for. */
export function retake(
  repository: Repository,
  selection: Selection,
  { now, earlier, bytesKept }: { now: number; earlier?: Earlier; bytesKept: number },
): { snapshot: Snapshot; record: SnapshotRecord } {
  const { plan, walked } = currentPlan(repository, selection, now, earlier);
  const observer = new Observer(repository, now, { standing: earlier?.read.standing });
  const knownAs = knownFiles(earlier?.record);
  const snapshot = snapshotOf(plan, repository.files, (planned) => {
    const known = knownAs(planned);
    if (known && observer.isUnchanged(planned.path)) return { file: known };
    const read = readFile(observer.repository.files, planned);
    if (read.text !== undefined) bytesKept -= read.file.size;
    return bytesKept < 0 ? { file: read.file } : read;
  });
  const { text: _, files, ...listed } = snapshot;
  return { snapshot, record: { ...listed, files: [...files.values()], plan, walked, read: observer.record() } };
}

function currentPlan(
  repository: Repository,
  selection: Selection,
  now: number,
  earlier: Earlier | undefined,
): Pick<SnapshotRecord, "plan" | "walked"> {
  if (earlier?.walked.holds) return { plan: earlier.record.plan, walked: earlier.walked.standing };
  // Editors save by renaming, which changes a folder's stamp and not its entries.
  const observer = new Observer(repository, now, { standing: earlier?.walked.standing, digestsAll: true });
  return { plan: planSnapshot(observer.repository, selection), walked: observer.record() };
}

/** Gives the earlier file that was planned in the same way, since a file's role depends on what lies around it. */
function knownFiles(record: SnapshotRecord | undefined): (planned: PlannedFile) => SnapshotFile | undefined {
  const plans = new Map(record?.plan.files.map((planned) => [planned.path, planned]));
  const files = new Map(record?.files.map((file) => [file.path, file]));
  return (planned) => {
    const before = plans.get(planned.path);
    return before === planned || JSON.stringify(before) === JSON.stringify(planned)
      ? files.get(planned.path)
      : undefined;
  };
}
