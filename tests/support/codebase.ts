import { analyse } from "../../lib/analyse.ts";
import type { Codebase } from "../../lib/codebase/types.ts";
import { createFactReader } from "../../lib/facts/reader.ts";
import { type FileContents, memoryRepository } from "./memory_folder.ts";

/** Analyses files given in memory, as `dissect` would on disk. */
export function codebaseOf(files: FileContents, largeFile = 1024 * 1024): Promise<Codebase> {
  const options = { selection: { include: [], exclude: [] }, largeFile };
  return analyse(memoryRepository(files), options, { reader: createFactReader(() => 0) });
}
