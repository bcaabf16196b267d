import type { Repository } from "../../lib/base/ports.ts";
import { checkKnowledgeBase, type CheckSummary } from "../../lib/features/kb/check.ts";
import { dissect, type DissectOptions, type DissectSummary } from "../../lib/features/kb/dissect.ts";
import type { GivenOptions } from "../../lib/features/kb/recorded_options.ts";
import type { Stage } from "../../lib/features/kb/stages/stage.ts";
import { fixKnowledgeBase, verifyKnowledgeBase } from "../../lib/features/kb/verify/mod.ts";
import type { Workspace } from "../../lib/workspace/workspace.ts";
import { type FileContents, MemoryFolder } from "./memory_folder.ts";
import { lastingDatabases, testWorkspace } from "./workspace.ts";

const LARGE_FILE = 10_000;
const NO_FLAGS: GivenOptions = { selection: { include: [], exclude: [] }, defaultLargeFile: LARGE_FILE };

/** A codebase and its knowledge base in memory, with the commands that work on them. */
export class Project {
  folderName = "sample";
  readonly #databases = lastingDatabases();

  constructor(public source: FileContents, public output: MemoryFolder = new MemoryFolder()) {}

  dissect(options: Partial<DissectOptions> = {}, stages?: readonly Stage[]): Promise<DissectSummary> {
    const ports = { workspace: this.#workspace, output: this.output, stages };
    return dissect(this.#repository, { ...NO_FLAGS, largeFile: LARGE_FILE, ...options }, ports);
  }

  check(flags: Partial<GivenOptions> = {}): Promise<CheckSummary> {
    return checkKnowledgeBase(this.#repository, this.output, { ...NO_FLAGS, ...flags }, this.#workspace);
  }

  verify(): ReturnType<typeof verifyKnowledgeBase> {
    return verifyKnowledgeBase(this.#repository, this.output, NO_FLAGS, this.#workspace);
  }

  fix(...accept: string[]): ReturnType<typeof fixKnowledgeBase> {
    return fixKnowledgeBase(this.#repository, this.output, { ...NO_FLAGS, accept }, this.#workspace);
  }

  /** Changes a file of the knowledge base. */
  edit(path: string, change: (text: string) => string): void {
    this.output.write(path, change(this.output.text(path)));
  }

  get #workspace(): Workspace {
    return testWorkspace({ databases: this.#databases });
  }

  get #repository(): Repository {
    return { folderName: this.folderName, files: new MemoryFolder(this.source), outputPath: "kb" };
  }
}
