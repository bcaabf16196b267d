/** The tree of a commit as a folder to read. Nothing is checked out, so no name in it ever reaches a file system. */

import { memoize } from "../base/collections.ts";
import { FileError } from "../base/errors.ts";
import { folderOf, nameOf } from "../base/paths.ts";
import type { Folder, FolderEntry, Stat } from "../base/ports.ts";
import type { ObjectStore, TreeEntry } from "./objects.ts";

/** Names that git itself refuses to check out. */
const FORBIDDEN_NAME = /^(?:\.{0,2}|\.git)$|\//i;

/** A submodule is an empty folder, as in a clone that has not fetched it. */
export class CommitFolder implements Folder {
  /** `sizes` gives the size of each blob by its id, which saves unpacking it for that. */
  constructor(
    private readonly store: ObjectStore,
    private readonly tree: string,
    private readonly sizes: ReadonlyMap<string, number>,
  ) {}

  /** By the id of the tree, since one tree can stand at any number of paths. Undefined for a tree that is unusable. */
  readonly #entriesOf = memoize((id: string) => {
    const entries = this.store.tree(id);
    const byName = new Map(entries?.filter(({ name }) => !FORBIDDEN_NAME.test(name)).map((one) => [one.name, one]));
    return byName.size === entries?.length ? byName : undefined;
  });

  list(path: string): FolderEntry[] {
    return [...this.#entriesIn(path).values()].map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
  }

  stat(path: string): Stat | undefined {
    const entry = this.#entryAt(path);
    return entry && { kind: kindOf(entry), size: entry.kind === "file" ? this.sizes.get(entry.id) ?? 0 : 0 };
  }

  read(path: string): Uint8Array {
    return this.#blob(path, "file");
  }

  readRange(path: string, offset: number, length: number): Uint8Array {
    return this.read(path).subarray(offset, offset + length);
  }

  readLink(path: string): string {
    return new TextDecoder().decode(this.#blob(path, "link"));
  }

  #entryAt(path: string): Pick<TreeEntry, "kind" | "id"> | undefined {
    if (path === "") return { kind: "folder", id: this.tree };
    const parent = this.#entryAt(folderOf(path));
    return parent?.kind === "folder" ? this.#entriesOf(parent.id)?.get(nameOf(path)) : undefined;
  }

  #entriesIn(path: string): ReadonlyMap<string, TreeEntry> {
    const entry = this.#entryAt(path);
    if (entry?.kind === "submodule") return new Map();
    if (entry?.kind !== "folder") throw new FileError(path, "no such folder");
    const entries = this.#entriesOf(entry.id);
    if (!entries) {
      throw new FileError(path || ".", "its tree is damaged, or repeats a name, or has one that git forbids");
    }
    return entries;
  }

  #blob(path: string, kind: "file" | "link"): Uint8Array {
    const entry = this.#entryAt(path);
    if (entry?.kind !== kind) throw new FileError(path, `no such ${kind}`);
    const content = this.store.read(entry.id)?.content;
    if (!content || this.store.blobId(content) !== entry.id) {
      throw new FileError(path, "its blob is missing or damaged");
    }
    return content;
  }
}

function kindOf({ kind }: Pick<TreeEntry, "kind">): FolderEntry["kind"] {
  return kind === "submodule" ? "folder" : kind;
}
