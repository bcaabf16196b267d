import type { OutputFolder, Repository } from "../../lib/base/ports.ts";
import { createFactReader } from "../../lib/facts/reader.ts";
import { harvestLane, type HarvestPorts } from "../../lib/features/harvest/mod.ts";
import type { LaneReport } from "../../lib/features/harvest/reports.ts";
import type { InputFile } from "../../lib/text/json_input.ts";
import { type FileContents, memoryRepository } from "./memory_folder.ts";
import { testWorkspace } from "./workspace.ts";

export const LARGE_FILE = 100_000;

/** What a harvest of `repository` needs, in the calling thread. */
export function harvestPorts(repository: Repository, output?: OutputFolder): HarvestPorts {
  const reader = createFactReader(() => 0);
  const options = { selection: { include: [], exclude: [] }, largeFile: LARGE_FILE };
  return { repository, reader, output, codebase: () => testWorkspace({ reader }).codebase(repository, options) };
}

/** A value as the JSON file that a user would hand in. */
export function jsonFile(value: unknown): InputFile {
  return { label: "input.json", content: new TextEncoder().encode(JSON.stringify(value)) };
}

/** The report of the lane `root-1`, with these candidates supplied. */
export function mineRoot(files: FileContents, candidates: unknown[] = []): Promise<LaneReport> {
  const request = { largeFile: LARGE_FILE, candidates: jsonFile(candidates) };
  return harvestLane("root-1", request, harvestPorts(memoryRepository(files)));
}
