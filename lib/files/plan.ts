/** Decides which files to read, and how. That depends on names and settings, so editing a file seldom changes it. */

import type { Problem } from "../base/cite.ts";
import { InputError } from "../base/errors.ts";
import { byCodePoint } from "../base/order.ts";
import { folderOf, foldersAbove } from "../base/paths.ts";
import type { Repository } from "../base/ports.ts";
import { applyConfig } from "./config/apply.ts";
import { readConfig } from "./config/read.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import { languageOf } from "./language.ts";
import { isLockfile, natureOf } from "./roles.ts";
import { type Selector, selectorOf } from "./selection.ts";
import type { Selection, Snapshot } from "./types.ts";
import { walk } from "./walk.ts";
import { type Zone, zoneFinder } from "./zones.ts";

/** Plain data, which survives JSON. */
export interface Plan extends Omit<Snapshot, "files" | "text"> {
  /** In code point order. */
  files: PlannedFile[];
}

export interface PlannedFile {
  path: string;
  zone: Zone;
  /** The name of the language that `plumb.json` gives it. */
  language?: string;
}

export function planSnapshot(repository: Repository, selection: Selection): Plan {
  const selector = selectorOf(selection);
  const settings = readConfig(repository.files, selection.exclude);
  const listing = walk(repository, selector);
  const { paths, excludedFolders, skippedFiles, languages, config } = applyConfig(settings, listing, selector);
  const zoneOf = zoneFinder(new Set(listing.paths));
  const selected = (problems: Problem[]) => problems.filter(({ path }) => selector.includes(path));
  const chosen = selectPaths(paths, selector).sort(byCodePoint);
  if (chosen.length > EXCLUSIONS.mostFiles) throw tooLarge(`${EXCLUSIONS.mostFiles} files`);
  return {
    files: chosen.map((path) => ({ path, zone: zoneOf(folderOf(path)), language: languages?.get(path)?.name })),
    excludedFolders: selected(excludedFolders),
    skippedFiles: selected(skippedFiles),
    ...config && { config },
  };
}

export function tooLarge(limit: string): InputError {
  return new InputError(`The codebase has more than ${limit}: name a folder of it, or use --include or --exclude`);
}

/** The included files, and the manifests and configs above them, without which their imports would not resolve. */
function selectPaths(paths: string[], selector: Selector): string[] {
  const included = new Set(paths.filter(selector.includes));
  if (included.size === paths.length) return paths;
  const holders = new Set([...included].flatMap(foldersAbove));
  const isConfig = (path: string) => isLockfile(path) || natureOf(path, languageOf(path), {}) === "config";
  return paths.filter((path) => included.has(path) || (holders.has(folderOf(path)) && isConfig(path)));
}
