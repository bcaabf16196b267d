/**
 * Finds the git repository around a codebase. A `.git` file can name any folder and can arrive in an archive, so it is
 * followed out of the codebase only when the folder that it names points back.
 */

import { basename, dirname, join, resolve } from "node:path";
import { unlessUnreadable } from "../base/errors.ts";
import { foldersAbove } from "../base/paths.ts";
import type { GitPlace } from "../base/ports.ts";
import { linesOf } from "../base/text.ts";
import { decodeText } from "../text/decode.ts";
import { DiskFolder } from "./disk_folder.ts";
import { attempt, lstatIfPresent } from "./file_errors.ts";
import { openAlternates } from "./git_alternates.ts";
import { pathInside, quotedPath, withForwardSlashes } from "./native_paths.ts";
import { allowFlag, askToRead, demand } from "./permissions.ts";
import { resolveLinks } from "./resolve_links.ts";

/** A `GitPlace` as absolute paths, which can be sent to a worker. */
export interface GitPaths {
  own: string;
  common: string;
  prefix: string;
  /** Where they would be: one may be added while a server runs. */
  ignoreFilesAbove: { folder: string; path: string }[];
  /** The folder of the scope in which alternates may lie, beside `common`. */
  scope: string;
}

type GitFolders = Pick<GitPaths, "own" | "common">;

const LARGEST_POINTER_FILE = 1024 * 1024;

/** The repository that `root` belongs to. `warn` hears why one that may exist is not used. */
export function findGit(root: string, warn: (message: string) => void): GitPaths | undefined {
  for (let top = root;; top = dirname(top)) {
    const marker = join(top, ".git");
    if (!askToRead(marker)) {
      warn(`Did not look for a git repository above the codebase; add ${allowFlag("read", [top])} if there is one`);
      return undefined;
    }
    const info = inspect(marker);
    if (info?.isDirectory && isFile(join(marker, "HEAD"))) return locate(root, top, { own: marker, common: marker });
    if (info && !info.isDirectory) {
      const folders = unlessUnreadable(() => followGitFile(root, top));
      if (!folders) warn(`Ignored ${quotedPath(marker)}: it leads to no git folder that belongs to this work tree`);
      return folders && locate(root, top, folders);
    }
    if (dirname(top) === top) return undefined;
  }
}

/** Opens what `findGit` found. */
export function openGit({ own, common, prefix, ignoreFilesAbove, scope }: GitPaths): GitPlace {
  return {
    own: new DiskFolder(own),
    common: new DiskFolder(common),
    prefix,
    ignoreFilesAbove: ignoreFilesAbove.filter(({ path }) => isFile(path)).map(({ folder, path }) => ({
      folder,
      content: readFile(path),
    })),
    alternates: openAlternates(common, [scope, common]),
  };
}

function locate(root: string, top: string, folders: GitFolders): GitPaths {
  const prefix = pathInside(top, root)!;
  const candidates = foldersAbove(prefix).reverse()
    .map((folder) => ({ folder, path: join(top, folder, ".gitignore") }));
  demand({ read: candidates.map(({ path }) => path) });
  return { ...folders, prefix, ignoreFilesAbove: candidates, scope: root };
}

function followGitFile(root: string, top: string): GitFolders | undefined {
  const pointer = readPointer(join(top, ".git"));
  if (!pointer?.startsWith("gitdir:")) return undefined;
  const own = resolveLinks(resolve(top, pointer.slice("gitdir:".length).trim()));
  demand({ read: [own] });
  if (!isFile(join(own, "HEAD"))) return undefined;

  // What lies in the work tree came with it, and so cannot vouch for anything outside the codebase.
  const isInWorkTree = pathInside(top, own) !== undefined;
  const common = isWorktreeOf(own, top) ? dirname(dirname(own)) : own;
  if (isInWorkTree) return pathInside(root, common) === undefined ? undefined : { own, common };
  return common !== own || isSubmoduleOf(own, top) ? { own, common } : undefined;
}

/** `git worktree add` makes `COMMON/worktrees/NAME`, and records there where the work tree is. */
function isWorktreeOf(own: string, top: string): boolean {
  return basename(dirname(own)) === "worktrees" &&
    leadsTo(own, readPointer(join(own, "gitdir")), join(top, ".git")) &&
    leadsTo(own, readPointer(join(own, "commondir")), dirname(dirname(own)));
}

/** A submodule's git folder names its work tree in `core.worktree`. */
function isSubmoduleOf(own: string, top: string): boolean {
  return linesOf(readPointer(join(own, "config")) ?? "").some((line) => {
    const value = /^\s*worktree\s*=(.*)/i.exec(line)?.[1].trim();
    return leadsTo(own, value?.replace(/\\(.)|"/g, "$1"), top);
  });
}

function leadsTo(from: string, pointer: string | undefined, expected: string): boolean {
  return pointer !== undefined && resolveLinks(resolve(from, pointer)) === expected;
}

function readPointer(path: string): string | undefined {
  const info = inspect(path);
  if (!info?.isFile || info.size > LARGEST_POINTER_FILE) return undefined;
  const text = decodeText(readFile(path)).trim();
  return text.includes("\0") ? undefined : text;
}

function readFile(path: string): Uint8Array {
  return new DiskFolder(dirname(path)).read(basename(path));
}

function isFile(path: string): boolean {
  return inspect(path)?.isFile ?? false;
}

function inspect(path: string): Deno.FileInfo | undefined {
  return attempt(withForwardSlashes(path), () => lstatIfPresent(path));
}
