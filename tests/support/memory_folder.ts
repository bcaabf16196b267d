import { FileError } from "../../lib/base/errors.ts";
import { folderOf, isWithin, nameOf, relativePath } from "../../lib/base/paths.ts";
import type { FolderEntry, OutputFolder, Repository, Stat } from "../../lib/base/ports.ts";

export type FileContents = Record<string, string | Uint8Array>;

/** A tree of plain files in memory. Its folders are those that the paths imply. */
export class MemoryFolder implements OutputFolder {
  readonly label = "memory";
  readonly files = new Map<string, Uint8Array>();
  readonly #locks = new Set<string>();
  readonly #identity = crypto.randomUUID();

  constructor(contents: FileContents = {}) {
    for (const [path, content] of Object.entries(contents)) this.write(path, content);
  }

  list(path: string): FolderEntry[] {
    if (this.stat(path)?.kind !== "folder") throw new FileError(path, "no such folder");
    const entries = new Map<string, FolderEntry>();
    for (const file of this.files.keys()) {
      if (!isWithin(path, file)) continue;
      const name = folderOf(file) === path ? nameOf(file) : relativePath(path, file).split("/")[0];
      entries.set(name, { name, kind: folderOf(file) === path ? "file" : "folder" });
    }
    return [...entries.values()];
  }

  stat(path: string): Stat | undefined {
    const content = this.files.get(path);
    if (content) return { kind: "file", size: content.length };
    if (path === "" || this.files.keys().some((file) => isWithin(path, file))) return { kind: "folder", size: 0 };
  }

  read(path: string): Uint8Array {
    const content = this.files.get(path);
    if (!content) throw new FileError(path, "no such file");
    return content;
  }

  readRange(path: string, offset: number, length: number): Uint8Array {
    return this.read(path).subarray(offset, offset + length);
  }

  /** The content of a file as UTF-8. */
  text(path: string): string {
    return new TextDecoder().decode(this.read(path));
  }

  readLink(path: string): string {
    throw new FileError(path, "not a link");
  }

  write(path: string, content: string | Uint8Array): void {
    this.files.set(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }

  remove(path: string): void {
    this.files.delete(path);
  }

  lock(path: string): Disposable | undefined {
    if (this.#locks.has(path)) return undefined;
    this.#locks.add(path);
    if (!this.files.has(path)) this.files.set(path, new Uint8Array());
    return { [Symbol.dispose]: () => this.#locks.delete(path) };
  }

  async lockWhenFree(path: string): Promise<Disposable> {
    while (this.#locks.has(path)) await new Promise((resolve) => setTimeout(resolve));
    return this.lock(path)!;
  }

  identity(): string {
    return this.#identity;
  }
}

/** A repository named `sample`, without git. */
export function memoryRepository(contents: FileContents): Repository & { files: MemoryFolder } {
  return { folderName: "sample", files: new MemoryFolder(contents) };
}
