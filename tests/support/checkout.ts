import type { Repository } from "../../lib/base/ports.ts";
import { createFactReader } from "../../lib/facts/reader.ts";
import type { FactJob } from "../../lib/facts/types.ts";
import type { DissectOptions } from "../../lib/features/kb/dissect.ts";
import { dissectIfNeeded, type RunSummary } from "../../lib/features/kb/rerun.ts";
import type { UpdateWork, Workspace, WorkspacePorts } from "../../lib/workspace/workspace.ts";
import type { FileContents, MemoryFolder } from "./memory_folder.ts";
import { ManualClock, StampedFolder } from "./stamped_folder.ts";
import { lastingDatabases, testWorkspace } from "./workspace.ts";

/** Longer than any stamp stays in doubt. */
export const A_WHILE = 10_000;

/** A codebase that is edited over time, and its knowledge base, for the tests of what one run leaves to the next. */
export class Checkout {
  readonly clock = new ManualClock();
  readonly files: StampedFolder;
  readonly repository: Repository;
  options: DissectOptions = { selection: { include: [], exclude: [] }, largeFile: 10_000 };
  readonly output: MemoryFolder = new StampedFolder(this.clock);
  databases = lastingDatabases();
  /** What each update of the index had to do. */
  readonly updates: UpdateWork[] = [];
  /** Is called before each parse. */
  onParse: (job: FactJob) => void = () => {};

  constructor(source: FileContents) {
    this.files = new StampedFolder(this.clock, source);
    this.repository = { folderName: "sample", files: this.files, outputPath: "kb" };
    this.clock.milliseconds += A_WHILE;
  }

  /** What a new process would have to work with. */
  workspace(ports: Partial<WorkspacePorts> = {}): Workspace {
    const reader = createFactReader(() => 0);
    return testWorkspace({
      reader: { read: (job) => Promise.try(this.onParse, job).then(() => reader.read(job)) },
      databases: this.databases,
      clock: this.clock,
      onUpdate: (work) => this.updates.push(work),
      ...ports,
    });
  }

  dissect(ports?: Partial<WorkspacePorts>): Promise<RunSummary> {
    return dissectIfNeeded(this.repository, this.options, { workspace: this.workspace(ports), output: this.output });
  }
}
