/** The files of a repository with the hashes of their bytes, taken within the snapshot limits. */

import { FileError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { byCodePoint } from "../../base/order.ts";
import type { Folder, Repository } from "../../base/ports.ts";
import { applyConfig } from "../../files/config/apply.ts";
import { readConfig } from "../../files/config/read.ts";
import { selectorOf } from "../../files/selection.ts";
import { takeSnapshot } from "../../files/snapshot.ts";
import type { Snapshot } from "../../files/types.ts";
import { walk } from "../../files/walk.ts";
import { CaseFailure, type Deadline, unstable } from "./bounds.ts";
import { DEFAULT_LIMITS, type Limits } from "./policy.ts";
import type { Counters } from "./report.ts";

/** By path, in code point order. */
export type Inventory = ReadonlyMap<string, { sha256: string; size: number }>;

/** The walk also sees names that it then leaves out, and in a commit one huge folder can stand at many paths. */
const LISTING_ALLOWANCE = 50;

/** Counters that nothing has counted in. */
export function emptyCounters(): Counters {
  return {
    snapshot: { entries: 0, file_bytes: 0, tree_bytes: 0 },
    verification: { entries: 0, files: 0, depth: 0, file_bytes: 0, total_bytes: 0 },
    excluded_folders: 0,
    skipped_files: 0,
  };
}

/** Stops at the first limit that it passes, with a `CaseFailure`. `counters` then shows how far it came. */
export function takeInventory(
  repository: Repository,
  limits: Limits,
  deadline: Deadline,
  counters: Counters,
): Inventory {
  const seen = counters.snapshot;
  const enforce = (counter: keyof typeof seen, describe: (most: number) => string) => {
    const most = limits.snapshot[`max_${counter}`];
    if (seen[counter] > most) throw new CaseFailure(describe(most), `snapshot.max_${counter}`);
  };
  const files = bounded(repository.files, limits, deadline);
  const selector = selectorOf({ include: [], exclude: [] });
  const listing = walk({ ...repository, files }, {
    ...selector,
    // The walk asks this once for each entry that git does not ignore, before it goes any further.
    excludes() {
      seen.entries++;
      enforce("entries", (most) => `the tree has more than ${most} entries`);
      return false;
    },
  });
  const { paths, excludedFolders, skippedFiles, config } = applyConfig(readConfig(files), listing, selector);
  if (config) counters.excluded_by_config = config.excluded.length;
  counters.excluded_folders = excludedFolders.length;
  counters.skipped_files = skippedFiles.length;
  const unlisted = excludedFolders.find(({ path }) => files.unlisted.has(path));
  if (unlisted) throw new FileError(unlisted.path, unlisted.reason);

  return new Map(
    paths.sort(byCodePoint).map((path) => {
      const size = files.stat(path)?.size;
      if (size === undefined) throw unstable(`${path} vanished while the tree was read`);
      seen.file_bytes = Math.max(seen.file_bytes, size);
      seen.tree_bytes += size;
      enforce("file_bytes", (most) => `${path} has more than ${most} bytes`);
      enforce("tree_bytes", (most) => `the tree has more than ${most} bytes`);
      return [path, { sha256: sha256(files.read(path)), size }];
    }),
  );
}

/** The digest of the inventory's lines as `sha256sum` would print them. No path that is listed holds a line break. */
export function treeHash(inventory: Inventory): string {
  return sha256([...inventory].map(([path, file]) => `${file.sha256}  ${path}\n`).join(""));
}

/** The snapshot that the adapters read. Each of its files has the very bytes that the evidence will name. */
export function snapshotOf(repository: Repository, inventory: Inventory, limits: Limits, deadline: Deadline): Snapshot {
  const folder = bounded(repository.files, limits, deadline);
  const read = (path: string) => {
    const content = folder.read(path), expected = inventory.get(path)?.sha256;
    if (expected !== undefined && sha256(content) !== expected) throw changed(path);
    return content;
  };
  return takeSnapshot({ ...repository, files: { ...folder, read } });
}

/** Throws unless `readAgain` finds the same files with the same bytes. */
export function confirmStable(inventory: Inventory, readAgain: () => Inventory): void {
  let again: Inventory;
  try {
    again = readAgain();
  } catch (error) {
    // All of it could be read a moment ago, and within the same limits.
    const hasChanged = error instanceof FileError ||
      (error instanceof CaseFailure && !error.limit?.endsWith("_deadline"));
    throw hasChanged ? unstable(`the tree changed while it was observed (${error.message})`) : error;
  }
  const differing = [...inventory.keys(), ...again.keys()]
    .find((path) => inventory.get(path)?.sha256 !== again.get(path)?.sha256);
  if (differing !== undefined) throw changed(differing);
}

function changed(path: string): CaseFailure {
  return unstable(`${path} changed while the tree was observed`);
}

/** A folder that gives up at the deadline or after too much listing, and remembers the folders that it failed to list. */
function bounded(folder: Folder, limits: Limits, deadline: Deadline): Folder & { unlisted: ReadonlySet<string> } {
  const mostListed = LISTING_ALLOWANCE * Math.max(limits.snapshot.max_entries, DEFAULT_LIMITS.snapshot.max_entries);
  const unlisted = new Set<string>();
  let listed = 0;
  const inTime = () => (deadline.check(), folder);
  return {
    unlisted,
    list(path) {
      unlisted.add(path);
      const entries = inTime().list(path);
      unlisted.delete(path);
      if ((listed += entries.length) <= mostListed) return entries;
      throw new CaseFailure(`the tree's folders list more than ${mostListed} names`, "snapshot.max_entries");
    },
    stat: (path) => inTime().stat(path),
    read: (path) => inTime().read(path),
    readRange: (path, offset, length) => inTime().readRange(path, offset, length),
    readLink: (path) => inTime().readLink(path),
  };
}
