/**
 * Finds the files of a codebase. What was left out goes into a committed manifest, so the lists name only what a fresh
 * clone would hold too: never what git ignores, nor caches, linked work trees or plumb's own output.
 */
import type { Problem } from "../base/cite.ts";
import { FileError, unlessUnreadable } from "../base/errors.ts";
import { joinPath, nameOf } from "../base/paths.ts";
import type { EntryKind, FolderEntry, Repository } from "../base/ports.ts";
import { readOptionalText } from "../git/files.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import { fileExclusion, folderExclusion, KNOWLEDGE_BASE } from "./exclusions.ts";
import { askedFor, enter, type GitView, nestedView, rootView, shows, withIgnoreFile } from "./git_view.ts";
import { describeLink } from "./links.ts";
import type { Selector } from "./selection.ts";
import { type Listed, surroundingsOf } from "./surroundings.ts";

/** What a walk found, in no particular order. `--include` has not narrowed it yet. */
export interface Listing {
  paths: string[];
  excludedFolders: Problem[];
  skippedFiles: Problem[];
}

interface Opened extends Listed {
  /** With those that git ignores. */
  entries: FolderEntry[];
}

const UNPRINTABLE = /[\p{Cc}\u2028\u2029]/gu;

/** Walks the codebase. Only a root that cannot be listed is an error. */
export function walk(repository: Repository, selector: Selector): Listing {
  return new Walk(repository, selector).run();
}

class Walk {
  readonly #listing: Listing = { paths: [], excludedFolders: [], skippedFiles: [] };
  readonly #kinds = new Map<string, EntryKind>();

  constructor(private readonly repository: Repository, private readonly selector: Selector) {}

  run(): Listing {
    this.#visitEntries(this.#open("", rootView(this.repository), this.repository.files.list("")));
    for (const [path, kind] of this.#kinds) {
      if (kind === "link") this.#skip(path, describeLink(this.repository.files, path, this.#kinds));
    }
    return this.#listing;
  }

  #open(path: string, outer: GitView, entries: FolderEntry[]): Opened {
    const hasRules = entries.some(({ name }) => name === ".gitignore");
    const view = hasRules
      ? withIgnoreFile(outer, readOptionalText(this.repository.files, joinPath(path, ".gitignore")))
      : outer;
    return { path, view, entries, shown: entries.filter((entry) => shows(view, entry)) };
  }

  #visitEntries(folder: Opened): void {
    this.#kinds.set(folder.path, "folder");
    const shown = new Set(folder.shown);
    for (const entry of folder.entries) {
      const path = joinPath(folder.path, entry.name);
      const neverListed = EXCLUSIONS.neverListed[entry.kind === "file" ? "files" : "folders"];
      if (neverListed.test(entry.name) || path === this.repository.outputPath) continue;
      if (entry.kind !== "folder") {
        if (shown.has(entry)) this.#visitFile(path, entry);
      } else if (shown.has(entry) || this.#overridesGit(path)) this.#visitFolder(path, folder);
    }
  }

  #visitFile(path: string, { kind }: FolderEntry): void {
    if (this.selector.excludes(path)) return;
    const reason = this.#nameFault(path) ?? (kind === "special" ? "not a regular file" : fileExclusion(path));
    if (reason !== undefined) return this.#skip(path, reason);
    this.#kinds.set(path, kind);
    if (kind === "file") this.#listing.paths.push(path);
  }

  #visitFolder(path: string, parent: Opened): void {
    const reason = this.#nameFault(path) ?? this.#limitReached(path);
    if (reason !== undefined) return this.#exclude(path, reason);
    const folder = this.#openSubfolder(path, parent);
    if (!folder) return;
    const exclusion = this.#isLifted(path)
      ? undefined
      : folderExclusion(path, surroundingsOf(this.repository.files, folder, parent));
    if (exclusion === KNOWLEDGE_BASE) return;
    if (exclusion === undefined) return this.#visitEntries(folder);
    const isLocal = exclusion === "cache" || folder.shown.length === 0;
    if (!isLocal || folder.view.tracks(folder.view.path)) this.#exclude(path, exclusion);
  }

  #openSubfolder(path: string, parent: Opened): Opened | undefined {
    const entries = this.#list(path);
    if (entries instanceof FileError) return void this.#exclude(path, entries.reason);
    const inherited = enter(parent.view, nameOf(path));
    const view = entries.some(({ name }) => name === ".git") ? nestedView(this.repository, path, inherited) : inherited;
    if (!view) return undefined;
    const isHidden = !view.rules || view.rules.ignoresAllIn(view.path);
    return this.#open(path, this.#overridesGit(path) && isHidden ? askedFor(view) : view, entries);
  }

  #list(path: string): FolderEntry[] | FileError {
    try {
      return this.repository.files.list(path);
    } catch (error) {
      if (error instanceof FileError) return error;
      throw error;
    }
  }

  /** Whether the folder is one that is excluded by default, and that the user asked for by name. */
  #isLifted(path: string): boolean {
    const name = nameOf(path);
    return (EXCLUSIONS.folders.has(name) || EXCLUSIONS.caches.has(name)) && this.selector.names(path);
  }

  #overridesGit(path: string): boolean {
    return !this.selector.obeysGit && this.#isLifted(path);
  }

  #limitReached(path: string): string | undefined {
    if (this.selector.excludes(path)) return "matches --exclude";
    if (path.split("/").length > EXCLUSIONS.deepestFolder) return `more than ${EXCLUSIONS.deepestFolder} folders deep`;
  }

  #nameFault(path: string): string | undefined {
    if (nameOf(path).search(UNPRINTABLE) !== -1) return "name holds a control character";
    // Bytes that are not UTF-8 arrive as replacement characters, under which the entry cannot be found again.
    const isLost = nameOf(path).includes("\uFFFD") && !unlessUnreadable(() => this.repository.files.stat(path));
    if (isLost) return "name is not UTF-8";
  }

  #skip(path: string, reason: string): void {
    this.#listing.skippedFiles.push(printableProblem(path, reason));
  }

  #exclude(path: string, reason: string): void {
    this.#listing.excludedFolders.push(printableProblem(path, reason));
  }
}

function printableProblem(path: string, reason: string): Problem {
  return { path: path.replace(UNPRINTABLE, "\uFFFD"), reason: reason.replace(UNPRINTABLE, "\uFFFD") };
}
