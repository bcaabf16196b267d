/** Checks the pages that a folder holds, and what its manifest says of them. */

import type { Folder, Repository } from "../../../base/ports.ts";
import type { Snapshot } from "../../../files/types.ts";
import { isNote, listFiles, readPages } from "../contents.ts";
import { readManifest } from "../manifest_reader.ts";
import { driftFinder } from "../notes/drift.ts";
import type { Reviewed } from "../notes/review.ts";
import { isKnowledgeBase } from "../ownership.ts";
import { checkPages, collectFaults, totalCites } from "./pages.ts";
import { editFaults, manifestFaults } from "./staleness.ts";
import type { Fault, Verification } from "./types.ts";

/** Checks every Markdown file in `folder`. With a `review`, the cites of notes must also fit their anchors. */
export function verifyFolder(
  repository: Repository,
  folder: Folder,
  snapshot: Snapshot,
  review?: Reviewed,
): Verification {
  const files = listFiles(folder);
  const { pages, unreadable, misencoded } = readPages(folder, files);
  const stored = readManifest(folder);
  const checked = checkPages(pages, {
    snapshot,
    files: new Set(files.keys()),
    pathInCodebase: repository.outputPath,
    generated: stored && new Set(stored.written.map(({ path }) => path)),
    driftOf: review && driftFinder(review.cites),
  });
  return {
    pages: pages.size,
    cites: totalCites(checked),
    unanchored: review?.cites.filter(({ isNew, fate }) => isNew && fate?.kind === "same").length ?? 0,
    stalenessChecked: stored?.baseline?.status.complete ?? false,
    faults: collectFaults([
      ...checked.flatMap(({ faults }) => faults),
      ...unreadable,
      ...misencoded,
      ...isKnowledgeBase(folder) ? manifestFaults(stored, snapshot, files) : [],
      ...editFaults(stored, pages),
    ]),
  };
}

/** The faults of the notes alone. */
export function noteFaults(
  repository: Repository,
  folder: Folder,
  snapshot: Snapshot,
  review: Reviewed,
): Fault[] {
  if (review.notes.texts.size + review.notes.unreadable.size === 0) return [];
  const files = listFiles(folder);
  const read = (isChosen: (path: string) => boolean) =>
    readPages(folder, new Map(files.entries().filter(([path]) => isChosen(path))));
  const { pages, unreadable, misencoded } = read(isNote);
  const checked = checkPages(pages, {
    snapshot,
    files: new Set(files.keys()),
    pathInCodebase: repository.outputPath,
    driftOf: driftFinder(review.cites),
    otherText: (wanted) => read((path) => path === wanted).pages.get(wanted),
  });
  return collectFaults([...checked.flatMap(({ faults }) => faults), ...unreadable, ...misencoded]);
}
