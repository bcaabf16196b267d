import { createFactReader } from "../../lib/facts/reader.ts";
import type { FactJob } from "../../lib/facts/types.ts";
import type { DissectOptions, DissectPorts } from "../../lib/kb/dissect.ts";
import { dissectIfNeeded, type RunSummary } from "../../lib/kb/rerun.ts";
import type { Repository } from "../../lib/ports.ts";
import type { FileContents, MemoryFolder } from "./memory_folder.ts";
import { ManualClock, StampedFolder } from "./stamped_folder.ts";

/** Longer than any stamp stays in doubt. */
export const A_WHILE = 10_000;

/** A codebase that is edited over time, and its knowledge base, for the tests of what one run leaves to the next. */
export class Checkout {
  readonly clock = new ManualClock();
  readonly files: StampedFolder;
  readonly repository: Repository;
  options: DissectOptions = { selection: { include: [], exclude: [] }, largeFile: 10_000 };
  readonly ports: DissectPorts;
  /** How often the files have been linked. */
  links = 0;
  /** Is called before each parse. */
  onParse: (job: FactJob) => void = () => {};

  constructor(source: FileContents) {
    this.files = new StampedFolder(this.clock, source);
    this.repository = { folderName: "sample", files: this.files, outputPath: "kb" };
    const reader = createFactReader(() => 0);
    this.ports = {
      output: new StampedFolder(this.clock),
      clock: this.clock,
      buildId: "test",
      reader: { read: (job) => Promise.try(this.onParse, job).then(() => reader.read(job)) },
      progress: { step: (name) => void (name === "Linking" && this.links++), warn() {} },
    };
    this.clock.milliseconds += A_WHILE;
  }

  get output(): MemoryFolder {
    return this.ports.output as MemoryFolder;
  }

  dissect(): Promise<RunSummary> {
    return dissectIfNeeded(this.repository, this.options, this.ports);
  }
}
