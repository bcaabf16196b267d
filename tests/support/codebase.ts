import type { Codebase } from "../../lib/analyses/codebase.ts";
import type { Repository } from "../../lib/base/ports.ts";
import { type FileContents, memoryRepository } from "./memory_folder.ts";
import { testWorkspace } from "./workspace.ts";

/** Analyses all of a repository in the calling thread. */
export function analyseAll(repository: Repository, largeFile = 1024 * 1024): Promise<Codebase> {
  const options = { selection: { include: [], exclude: [] }, largeFile };
  return testWorkspace().codebase(repository, options);
}

/** Analyses files given in memory, as `dissect` would on disk. */
export function codebaseOf(files: FileContents, largeFile?: number): Promise<Codebase> {
  return analyseAll(memoryRepository(files), largeFile);
}
