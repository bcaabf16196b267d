/** How the work tree differs from a commit. */

import { decodeText } from "../base/decode.ts";
import { InputError, unlessUnreadable } from "../base/errors.ts";
import { sortedSet } from "../base/order.ts";
import { foldersAbove, joinPath } from "../base/paths.ts";
import type { Repository } from "../ports.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { ObjectStore, type TreeEntry } from "./objects.ts";
import { resolveRevision } from "./revision.ts";

export interface FileChange {
  path: string;
  status: "added" | "modified" | "deleted";
  /** The content at the commit, where the file was there and git still has it. */
  before?: Uint8Array;
}

/** Deeper than any path that a snapshot takes, and an end to a tree that holds itself. */
const DEEPEST_TREE = 64;

/** The files of `snapshot` that differ from `revision`, and those that are gone. Other line ends are no difference. */
export function changesSince({ git, files }: Repository, snapshot: Snapshot, revision: string): FileChange[] {
  if (!git) throw new InputError("The codebase is in no git repository, so it has no changes to take; name a target");
  const store = new ObjectStore(git);
  const earlier = entriesBelow(store, resolveRevision(git, store, revision).tree, git.prefix);

  return sortedSet([...earlier.keys(), ...snapshot.files.keys()]).flatMap((path): FileChange[] => {
    const entry = earlier.get(path);
    if (!entry) {
      const isInSubmodule = foldersAbove(path).some((folder) => earlier.get(folder)?.kind === "submodule");
      return isInSubmodule ? [] : [{ path, status: "added" }];
    }
    if (entry.kind !== "file") return [];
    if (!snapshot.files.has(path)) {
      // A file that is there but not in the snapshot is excluded, not deleted.
      const isGone = unlessUnreadable(() => files.stat(path) ?? "gone") === "gone";
      return isGone ? [{ path, status: "deleted", before: store.read(entry.id)?.content }] : [];
    }
    const content = unlessUnreadable(() => files.read(path));
    if (!content || store.blobId(content) === entry.id) return [];
    const before = store.read(entry.id)?.content;
    return before && decodeText(before) === decodeText(content) ? [] : [{ path, status: "modified", before }];
  });
}

/** All that is no folder in the tree below `prefix`, by its path from there. */
function entriesBelow(store: ObjectStore, tree: string, prefix: string): Map<string, TreeEntry> {
  const entries = new Map<string, TreeEntry>();
  const list = (id: string) => {
    const listed = store.tree(id);
    if (!listed) throw new InputError(`Git's tree ${id.slice(0, 12)} is missing or damaged; fetch that commit again`);
    return listed;
  };
  function visit(id: string, folder: string, depth: number): void {
    for (const entry of depth < DEEPEST_TREE ? list(id) : []) {
      const path = joinPath(folder, entry.name);
      if (entry.kind === "folder") visit(entry.id, path, depth + 1);
      else entries.set(path, entry);
    }
  }
  const root = prefix.split("/").filter(Boolean).reduce<string | undefined>(
    (id, name) => id && list(id).find((entry) => entry.name === name && entry.kind === "folder")?.id,
    tree,
  );
  if (root) visit(root, "", 0);
  return entries;
}
