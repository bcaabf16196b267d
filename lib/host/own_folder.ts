/** `.plumb/` holds what is local to one checkout, so it ignores itself in git. */

import { basename, dirname, join } from "node:path";
import { isPermitted } from "./permissions.ts";

export const OWN_FOLDER = ".plumb";

/** The ignore file of the `.plumb/` that `path` is or lies in, if this thread may write it. A scope must add it. */
export function ownIgnoreFile(path: string): string | undefined {
  if (basename(path) !== OWN_FOLDER) return dirname(path) === path ? undefined : ownIgnoreFile(dirname(path));
  const file = join(path, ".gitignore");
  return isPermitted("write", file) ? file : undefined;
}

/** To call after making a folder to write in, as `DiskFolder` does. An ignore file that is there already is kept. */
export function keepOutOfGit(folder: string): void {
  const file = ownIgnoreFile(folder);
  try {
    if (file) Deno.writeTextFileSync(file, "# Written by plumb\n*\n", { createNew: true });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
}
