import { folderOf, foldersAbove } from "../../lib/base/paths.ts";
import type { Clock, Stamp } from "../../lib/base/ports.ts";
import { type FileContents, MemoryFolder } from "./memory_folder.ts";

/** A clock that stands still until it is told otherwise. */
export class ManualClock implements Clock {
  milliseconds = 0;

  now(): Date {
    return new Date(this.milliseconds);
  }
}

/** Files in memory with the coarsest stamps that a disk may give: a size, and a time of change in whole seconds. */
export class StampedFolder extends MemoryFolder {
  /** The paths that were read, in order. */
  readonly reads: string[] = [];
  readonly #changedAt = new Map<string, number>();

  constructor(private readonly clock: Clock, contents: FileContents = {}) {
    super();
    for (const [path, content] of Object.entries(contents)) this.write(path, content);
  }

  override read(path: string): Uint8Array {
    this.reads.push(path);
    return super.read(path);
  }

  override write(path: string, content: string | Uint8Array): void {
    const made = [path, ...foldersAbove(path)].filter((it) => !this.stat(it));
    super.write(path, content);
    this.#touch([path, ...made, ...made.map(folderOf)]);
  }

  override remove(path: string): void {
    super.remove(path);
    this.#touch([path, ...foldersAbove(path)].filter((it) => !this.stat(it)).map(folderOf));
  }

  stamper(): (path: string) => Stamp | undefined {
    return (path) => {
      const stat = this.stat(path), changedAt = this.#changedAt.get(path) ?? 0;
      return stat && { mark: `${stat.kind}:${stat.size}:${changedAt}`, changedAt };
    };
  }

  #touch(paths: string[]): void {
    for (const path of paths) this.#changedAt.set(path, Math.floor(this.clock.now().getTime() / 1000) * 1000);
  }
}
