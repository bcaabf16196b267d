import type { Problem } from "../base/cite.ts";
import { FileError } from "../base/errors.ts";
import { sortedBy } from "../base/order.ts";
import type { Folder, Repository } from "../base/ports.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import { type Plan, type PlannedFile, planSnapshot, tooLarge } from "./plan.ts";
import { readAgain } from "./read_again.ts";
import { isWorthKeeping, type ReadFile, readFile } from "./read_file.ts";
import type { Selection, Snapshot, SnapshotFile } from "./types.ts";

/** Finds, reads and classifies the files of a codebase. What cannot be read is listed, and the rest goes on. */
export function takeSnapshot(repository: Repository, selection: Selection = { include: [], exclude: [] }): Snapshot {
  const { files } = repository;
  return snapshotOf(planSnapshot(repository, selection), files, (planned) => readFile(files, planned));
}

/** The files of a plan as `read` gives them. A text that it leaves out is fetched from `folder` when asked for. */
export function snapshotOf(plan: Plan, folder: Folder, read: (planned: PlannedFile) => ReadFile): Snapshot {
  const skipped = [...plan.skippedFiles];
  const files = new Map<string, SnapshotFile>();
  const texts = new Map<string, string>();
  const { mostCodeMegabytes } = EXCLUSIONS;
  let codeBytes = 0;

  for (const planned of plan.files) {
    const { path } = planned;
    try {
      const { file, text } = read(planned);
      files.set(path, file);
      if (text !== undefined) texts.set(path, text);
      if (file.isCode && isWorthKeeping(file)) codeBytes += file.size;
      if (codeBytes > mostCodeMegabytes * 1024 ** 2) throw tooLarge(`${mostCodeMegabytes} MB of code`);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      skipped.push({ path, reason: error.reason });
    }
  }
  return {
    ...plan,
    files,
    excludedFolders: inOrder(plan.excludedFolders),
    skippedFiles: inOrder(skipped),
    text: (path) => texts.get(path) ?? readAgain(folder, files.get(path)),
  };
}

function inOrder(problems: Problem[]): Problem[] {
  return sortedBy(problems, ({ path }) => path, ({ reason }) => reason);
}
