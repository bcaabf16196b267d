/** Applies a `plumb.json` to what the walk found. It comes after the walk, so it can only take away. */

import { countBy, memoize } from "../../base/collections.ts";
import { patternFinder } from "../../base/glob/mod.ts";
import { sha256 } from "../../base/hash.ts";
import { sortedBy, sortedSet } from "../../base/order.ts";
import { folderOf, foldersAbove, nameOf } from "../../base/paths.ts";
import { type Language, languageNamed } from "../language.ts";
import { hasFixedLanguage } from "../roles.ts";
import type { Selector } from "../selection.ts";
import type { Listing } from "../walk.ts";
import { globsOf } from "./patterns.ts";
import { type Config, suffixOf } from "./schema.ts";
import { type AppliedConfig, CONFIG_PATH, type ConfigEffects, EXCLUDED_BY_CONFIG } from "./types.ts";

/** A listing without what the config excludes. */
export interface Configured extends Listing {
  /** The languages that the config gives, by path. */
  languages?: ReadonlyMap<string, Language>;
  config?: AppliedConfig;
}

/** The outermost folder or the file that a pattern matches, and the pattern's place in its list. */
interface Match {
  path: string;
  entry: number;
}

/** What the user names with `--include` stays, whatever the config says. */
export function applyConfig(config: Config | undefined, listing: Listing, selector: Selector): Configured {
  if (!config) return listing;
  const exclusionOf = exclusionFinder(config.exclude, selector);
  const paths: string[] = [], matches = new Map<string, Match>(), folders = new Set<string>();
  for (const path of listing.paths) {
    const match = exclusionOf(path);
    if (!match) paths.push(path);
    else if (selector.includes(path)) matches.set(path, match);
    if (match && match.path !== path) folders.add(match.path);
  }
  const counts = countBy(matches.values(), ({ entry }) => entry);
  const { languages, extensions } = assignLanguages(config.extensions, paths);
  const effects: ConfigEffects = {
    exclude: config.exclude.map((pattern, entry) => ({ pattern, files: counts.get(entry) ?? 0 })),
    module_roots: findModuleRoots(config.module_roots, paths),
    extensions,
  };
  return {
    paths,
    excludedFolders: [
      ...listing.excludedFolders.filter(({ path }) => !exclusionOf(folderOf(path))),
      ...[...folders].map((path) => ({ path, reason: EXCLUDED_BY_CONFIG })),
    ],
    skippedFiles: listing.skippedFiles.filter(({ path }) => !exclusionOf(path)),
    languages,
    config: { digest: digestOf(config), effects, excluded: sortedSet(matches.keys()) },
  };
}

function exclusionFinder(patterns: readonly string[], { names }: Selector): (path: string) => Match | undefined {
  const entryOf = entryFinder(patterns, true);
  const exclusionOf = (path: string): Match | undefined => {
    if (path === "" || path === CONFIG_PATH) return undefined;
    const outer = exclusionOfFolder(folderOf(path));
    if (outer) return outer;
    const entry = entryOf(path);
    return entry === undefined || foldersAbove(`${path}/`).some(isAskedFor) ? undefined : { path, entry };
  };
  const isAskedFor = memoize((path: string) => path !== "" && names(path) && entryOf(path) !== undefined);
  const exclusionOfFolder = memoize(exclusionOf);
  return exclusionOf;
}

function entryFinder(patterns: readonly string[], floats: boolean): (path: string) => number | undefined {
  return patternFinder(patterns.map((pattern) => globsOf(pattern, floats)));
}

function findModuleRoots(patterns: readonly string[], paths: readonly string[]): ConfigEffects["module_roots"] {
  const folders = sortedSet([...new Set(paths.map(folderOf))].flatMap((folder) => foldersAbove(`${folder}/`)));
  const matched = Map.groupBy(folders.filter(Boolean), entryFinder(patterns, false));
  return patterns.map((pattern, entry) => ({ pattern, folders: matched.get(entry) ?? [] }));
}

function assignLanguages(
  given: Config["extensions"],
  paths: readonly string[],
): { languages: Map<string, Language>; extensions: ConfigEffects["extensions"] } {
  const entries = new Map(
    Object.entries(given).map(([key, language]) => {
      const extension = suffixOf(key);
      return [extension, { extension, language, files: 0 }];
    }),
  );
  const languages = new Map<string, Language>(), named = memoize(languageNamed);
  for (const path of entries.size > 0 ? paths : []) {
    const name = nameOf(path).toLowerCase();
    // The longest ending wins: `.blade.php` before `.php`.
    const entry = name.matchAll(/(?!^)\./g).map(({ index }) => entries.get(name.slice(index))).find(Boolean);
    if (!entry || hasFixedLanguage(path)) continue;
    languages.set(path, named(entry.language)!);
    entry.files++;
  }
  return { languages, extensions: [...entries.values()] };
}

function digestOf({ exclude, module_roots, extensions }: Config): string {
  const languages = Object.entries(extensions).map(([key, language]) => [suffixOf(key), language]);
  return sha256(JSON.stringify([exclude, module_roots, sortedBy(languages, ([suffix]) => suffix)]));
}
