/** Git's refs, as loose files, in `packed-refs` or in reftables. Storage that cannot be read is never taken for empty. */

import { memoize, once } from "../base/collections.ts";
import { FileError, InputError } from "../base/errors.ts";
import { foldersAbove } from "../base/paths.ts";
import type { Folder, GitPlace } from "../base/ports.ts";
import { linesOf } from "../base/text.ts";
import { decodeText } from "../text/decode.ts";
import { parseGitConfig } from "./config.ts";
import { readReftables } from "./reftable.ts";

/** `FETCH_HEAD` has more after the id. */
const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})(?!\S)/;
const SYMBOLIC_REF = /^ref:\s*(refs\/.+)$/;
/** Each work tree has its own of these. */
const OWN_REF = /^(?:[A-Z_-]+$|refs\/(?:bisect|rewritten|worktree)\/)/;
/** These are files whatever the storage. */
const ALWAYS_FILES = ["FETCH_HEAD", "MERGE_HEAD"];
/** Git's own limit, which also ends a cycle. */
const LONGEST_CHAIN = 5;
/** What `HEAD` names in the file that a repository with other storage keeps for older versions of git. */
const STUB = "refs/heads/.invalid";

/** Where a ref leads through any symbolic refs. A branch without commits has no `id`. */
export interface RefTarget {
  name: string;
  id?: string;
}

/** The refs at one moment. Its methods throw an `InputError` that says why they cannot be read. */
export class Refs {
  constructor(private readonly git: GitPlace) {}

  readonly #storage = once(() =>
    parseGitConfig(textOf(this.git.common, "config") ?? "").values("extensions.refstorage").at(-1) ?? "files"
  );
  readonly #packed = once(() => linesOf(textOf(this.git.common, "packed-refs") ?? ""));
  readonly #tables = memoize((folder: Folder) => {
    const refs = readReftables(folder);
    if (!refs) throw unreadable("a reftable is missing or damaged");
    return refs;
  });

  /** Follows a full name, such as `HEAD` or `refs/heads/main`. */
  follow(fullName: string): RefTarget {
    for (let name = fullName, step = 0; step <= LONGEST_CHAIN; step++) {
      const value = this.#valueOf(name);
      if (value === undefined && name !== "HEAD") return { name };
      const id = OBJECT_ID.exec(value ?? "")?.[0];
      if (id) return { name, id };
      const next = SYMBOLIC_REF.exec(value ?? "")?.[1];
      if (next === undefined || next.includes("..") || next === STUB) break;
      name = next;
    }
    throw unreadable(`${JSON.stringify(fullName)} is damaged`);
  }

  #valueOf(name: string): string | undefined {
    const isOwn = OWN_REF.test(name), storage = this.#storage();
    if (!isOwn && !name.startsWith("refs/")) return undefined;
    const folder = isOwn ? this.git.own : this.git.common;
    if (storage === "files" || ALWAYS_FILES.includes(name)) {
      return textOf(folder, name)?.trim() ?? this.#packed().find((line) => line.endsWith(` ${name}`));
    }
    if (storage === "reftable") return this.#tables(folder).get(name);
    throw unreadable("extensions.refStorage names a format other than files and reftable");
  }
}

/** Undefined only where there is no such file. */
function textOf(folder: Folder, path: string): string | undefined {
  try {
    if (folder.stat(path)?.kind === "file") return decodeText(folder.read(path));
    const link = [path, ...foldersAbove(path)].find((part) => folder.stat(part)?.kind === "link");
    if (link !== undefined) throw new FileError(link, "a link, which plumb does not follow");
  } catch (error) {
    throw error instanceof FileError ? unreadable(`${JSON.stringify(error.path)}: ${error.reason}`) : error;
  }
}

function unreadable(cause: string): InputError {
  return new InputError(`Git's refs cannot be read (${cause})`);
}
