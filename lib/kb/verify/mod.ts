/** Proves a knowledge base against the codebase, whoever wrote it. */

import { InputError } from "../../base/errors.ts";
import type { Folder, Repository } from "../../ports.ts";
import { takeSnapshot } from "../../snapshot/snapshot.ts";
import { listFiles, readPages } from "../contents.ts";
import { readManifest } from "../manifest_reader.ts";
import { isKnowledgeBase } from "../ownership.ts";
import { checkPages, collectFaults, totalCites } from "./pages.ts";
import { manifestFaults } from "./staleness.ts";
import type { Verification } from "./types.ts";

/**
 * Checks every Markdown file in `folder`, against the files that the manifest's `--include` and `--exclude` select.
 * A folder that is missing or holds no page is an `InputError`.
 */
export function verifyKnowledgeBase(repository: Repository, folder: Folder & { label: string }): Verification {
  const files = listFiles(folder);
  const { pages, unreadable } = readPages(folder, files);
  const isOurs = isKnowledgeBase(folder);
  if (pages.size === 0 && unreadable.length === 0 && !isOurs) {
    throw new InputError(
      `No knowledge base in ${JSON.stringify(folder.label)}: run "plumb dissect", or name one with --kb`,
    );
  }

  const stored = readManifest(folder);
  const snapshot = takeSnapshot(repository, stored?.baseline?.options);
  const checked = checkPages(pages, {
    snapshot,
    files: new Set(files.keys()),
    pathInCodebase: repository.outputPath,
    generated: stored && new Set(stored.written.map(({ path }) => path)),
  });
  return {
    pages: pages.size,
    cites: totalCites(checked),
    stalenessChecked: stored?.baseline?.status.complete ?? false,
    faults: collectFaults([
      ...checked.flatMap(({ faults }) => faults),
      ...unreadable,
      ...isOurs ? manifestFaults(stored, snapshot, files) : [],
    ]),
  };
}
