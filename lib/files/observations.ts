/**
 * A record of what was looked at in a repository, and a cheap test of whether looking again would show the same. It
 * rests on stamps, not on a file watcher, whose events can arrive after the next question. A stamp cannot tell two
 * changes in one tick of the file system's clock apart, so for what had only just changed the record holds a digest too.
 */

import { unlessUnreadable } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { sortedSet } from "../base/order.ts";
import type { Folder, FolderEntry, Repository, Stamp } from "../base/ports.ts";

/** Change times come in whole seconds, and on FAT in steps of two. */
const TICK_MILLISECONDS = 2000;
/** Stands for content that is not known, and so matches none. */
const UNKNOWN = "";
const ABSENT = "absent";

type TreeName = "files" | "own" | "common";

interface Observation {
  tree: TreeName;
  path: string;
  /** From before the first look. */
  mark: string;
  /** A further change might leave `mark` as it is. */
  isRecent?: true;
  /** Of a recent entry whose content was looked at. */
  digest?: string;
}

/** Plain data, which survives JSON. */
export interface Observations {
  /** A digest of what a repository says of itself, apart from its trees. */
  setting: string;
  entries: Observation[];
}

/**
 * Tests a record against the repository as it is `now`, in milliseconds since 1970. `standing` is the part of it that
 * is still true, and is cheaper to test the next time.
 */
export function recheck(
  record: Observations,
  repository: Repository,
  now: number,
): { holds: boolean; standing: Observations } {
  const setting = settingOf(repository);
  if (setting !== record.setting) return { holds: false, standing: { setting, entries: [] } };
  const folders = treesOf(repository);
  const stampers = {
    files: folders.files.stamper?.(),
    own: folders.own?.stamper?.(),
    common: folders.common?.stamper?.(),
  };
  const entries: Observation[] = [];
  for (const entry of record.entries) {
    const { tree, path, mark } = entry;
    const stamp = stampers[tree]?.(path);
    if (!stampers[tree] || (stamp?.mark ?? ABSENT) !== mark) continue;
    if (entry.digest !== undefined && entry.digest !== digestNow(folders[tree]!, path)) continue;
    entries.push(entry.isRecent && !isRecent(stamp, now) ? { tree, path, mark } : entry);
  }
  return { holds: entries.length === record.entries.length, standing: { setting, entries } };
}

/** Notes all that is looked at through its `repository`. */
export class Observer {
  readonly repository: Repository;
  readonly #entries = new Map<string, Observation>();
  readonly #standing: Map<string, Observation>;
  readonly #now: number;

  /** `standing` is what `recheck` has just found to be true. */
  constructor(repository: Repository, now: number, standing?: Observations) {
    const { files, git } = repository;
    this.#now = now;
    this.#standing = new Map(standing?.entries.map((entry) => [keyOf(entry.tree, entry.path), entry]));
    this.repository = {
      ...repository,
      files: this.#observed("files", files),
      git: git && { ...git, own: this.#observed("own", git.own), common: this.#observed("common", git.common) },
    };
  }

  /** Whether a file of the codebase is as the standing record has it. If so, the new record relies on that too. */
  isUnchanged(path: string): boolean {
    const key = keyOf("files", path);
    const standing = this.#standing.get(key);
    if (standing && !this.#entries.has(key)) this.#entries.set(key, standing);
    return standing !== undefined;
  }

  /** What has been looked at so far. */
  record(): Observations {
    return { setting: settingOf(this.repository), entries: [...this.#entries.values()] };
  }

  #observed(tree: TreeName, folder: Folder): Folder {
    const stampOf = folder.stamper?.();
    const look = <T>(path: string, operation: () => T, digestOf?: (seen: T) => string): T => {
      const key = keyOf(tree, path);
      // The oldest stamp is kept: it shows any change since the first of the looks.
      const entry = this.#entries.get(key) ?? this.#standing.get(key) ?? this.#first(tree, path, stampOf?.(path));
      // A look that fails may succeed the next time, with no change to the stamp.
      this.#entries.set(key, { ...entry, digest: UNKNOWN });
      const seen = operation();
      this.#entries.set(key, entry);
      if (entry.isRecent && digestOf) {
        const digest = digestOf(seen);
        this.#entries.set(key, { ...entry, digest: digest === (entry.digest ?? digest) ? digest : UNKNOWN });
      }
      return seen;
    };
    return {
      stat: (path) => look(path, () => folder.stat(path)),
      list: (path) => look(path, () => folder.list(path), digestOfEntries),
      read: (path) => look(path, () => folder.read(path), sha256),
      readLink: (path) => look(path, () => folder.readLink(path), sha256),
      readRange: (path, offset, length) => look(path, () => folder.readRange(path, offset, length), () => UNKNOWN),
    };
  }

  #first(tree: TreeName, path: string, stamp: Stamp | undefined): Observation {
    return { tree, path, mark: stamp?.mark ?? ABSENT, ...isRecent(stamp, this.#now) && { isRecent: true } };
  }
}

function keyOf(tree: TreeName, path: string): string {
  return `${tree}/${path}`;
}

function treesOf({ files, git }: Repository): { files: Folder; own?: Folder; common?: Folder } {
  return { files, own: git?.own, common: git?.common };
}

function isRecent(stamp: Stamp | undefined, now: number): boolean {
  return stamp !== undefined && now - stamp.changedAt <= TICK_MILLISECONDS;
}

function settingOf({ folderName, outputPath, git, globalIgnore }: Repository): string {
  const ignoreFiles = git?.ignoreFilesAbove.map(({ folder, content }) => [folder, sha256(content)]);
  return sha256(JSON.stringify([folderName, outputPath, git?.prefix, ignoreFiles, globalIgnore]));
}

function digestOfEntries(entries: FolderEntry[]): string {
  return sha256(JSON.stringify(sortedSet(entries.map(({ name, kind }) => `${name}/${kind}`))));
}

function digestNow(folder: Folder, path: string): string | undefined {
  return unlessUnreadable(() => {
    const kind = folder.stat(path)?.kind;
    if (kind === "folder") return digestOfEntries(folder.list(path));
    return sha256(kind === "link" ? folder.readLink(path) : folder.read(path));
  });
}
