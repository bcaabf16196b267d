/** Copies of a repository, so that no benchmark writes to the original. */

import { cpSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { takeSnapshot } from "../../lib/files/snapshot.ts";
import type { Snapshot } from "../../lib/files/types.ts";
import { openRepository, resolveLocations } from "../../lib/host/locations.ts";

/** The folders at the root that plumb and the peer write. */
const OUTPUT = /(?:-dissection|\.plumb|\.codegraph)$/;

/** New contents by path. A file without any is deleted. */
export type Change = ReadonlyMap<string, Uint8Array | undefined>;

/** Copies a repository to `root`, as it would be before either program had run. */
export function copy(repo: string, root: string, { withGit = true } = {}): string {
  const isInput = (path: string) => dirname(path) !== repo || !OUTPUT.test(path);
  const filter = (path: string) => isInput(path) && (withGit || path !== join(repo, ".git"));
  cpSync(repo, root, { recursive: true, verbatimSymlinks: true, filter });
  return root;
}

export function removeOutput(root: string): void {
  for (const { name } of Deno.readDirSync(root)) if (OUTPUT.test(name)) rmSync(join(root, name), { recursive: true });
}

export function apply(change: Change, root: string): void {
  // Deletions come first, since a file may make way for a folder of its name.
  for (const [path, content] of change) if (!content) rmSync(join(root, path), { force: true });
  for (const [path, content] of change) {
    if (!content) continue;
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.writeFileSync(join(root, path), content);
  }
}

/** The files that plumb reads. */
export async function snapshotOf(root: string): Promise<Snapshot> {
  const locations = await resolveLocations({ repo: root, access: "look" }, { cwd: root, warn() {} });
  return takeSnapshot(openRepository(locations));
}
