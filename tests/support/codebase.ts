import { analyse } from "../../lib/analyse.ts";
import type { Codebase } from "../../lib/codebase/types.ts";
import { createFactReader } from "../../lib/facts/reader.ts";
import type { Repository } from "../../lib/ports.ts";
import { type FileContents, memoryRepository } from "./memory_folder.ts";

/** Analyses all of a repository in the calling thread. */
export function analyseAll(repository: Repository, largeFile = 1024 * 1024): Promise<Codebase> {
  const options = { selection: { include: [], exclude: [] }, largeFile };
  return analyse(repository, options, { reader: createFactReader(() => 0) });
}

/** Analyses files given in memory, as `dissect` would on disk. */
export function codebaseOf(files: FileContents, largeFile?: number): Promise<Codebase> {
  return analyseAll(memoryRepository(files), largeFile);
}
