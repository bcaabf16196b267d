/** Finds one setting in git's configuration files, through their includes. Only the launcher reads these files. */

import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { firstOf } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import { globMatcher } from "../base/glob/mod.ts";
import { literalGlob } from "../base/paths.ts";
import { parseSettings, readGitConfig } from "../git/config.ts";
import { Refs } from "../git/refs.ts";
import { type GitPaths, openGit } from "./git_place.ts";
import { withForwardSlashes } from "./native_paths.ts";

export interface SettingsContext {
  home?: string;
  /** The repository that the conditions of `includeIf` speak of. */
  git?: GitPaths;
  /** The text of a file; `""` when there is none. */
  read(path: string): string;
  /** Hears each file that gave the value, or included the one that did. */
  onUse?(path: string): void;
}

const INCLUDE = /^include(?:if\.(.*))?\.path$/;
/** Git's own limit. */
const DEEPEST_INCLUDE = 10;

/** The last value that the file at `path` gives to `name`, which is in lower case. */
export function settingIn(path: string, name: string, context: SettingsContext): string | undefined {
  const seen = new Set<string>();
  function search(file: string, depth: number): string | undefined {
    if (seen.has(file) || depth > DEEPEST_INCLUDE) return undefined;
    seen.add(file);
    const found = firstOf(parseSettings(context.read(file)).reverse(), (setting) => {
      if (setting.name === name) return setting.value;
      const include = INCLUDE.exec(setting.name);
      if (!include || (include[1] !== undefined && !holds(include[1], file, context))) return undefined;
      return search(resolve(dirname(file), withHome(setting.value, context.home)), depth + 1);
    });
    if (found !== undefined) context.onUse?.(file);
    return found;
  }
  return search(path, 0);
}

/** A path with `~/`, or `~NAME/` for the user's own name, spelt out. */
export function withHome(path: string, home: string | undefined): string {
  const [start, user] = /^~([^/]*)(?:\/|$)/.exec(path) ?? [];
  return home && start && ["", basename(home)].includes(user) ? join(home, path.slice(start.length)) : path;
}

/** Whether the condition of an `includeIf` in `file` holds. */
function holds(condition: string, file: string, { git, home }: SettingsContext): boolean {
  const [, kind, written] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)/.exec(condition) ?? [];
  if (!git || kind === undefined) return false;
  if (kind.startsWith("hasconfig")) return readGitConfig(openGit(git)).remoteUrls.some(globMatcher([written]));
  const pattern = written.endsWith("/") ? `${written}**` : written;
  if (kind === "onbranch") return globMatcher([`refs/heads/${pattern}`])(checkedOutRef(git));

  const start = pattern.startsWith("~/") ? home : pattern.startsWith("./") ? dirname(file) : undefined;
  const glob = start !== undefined
    ? literalGlob(withForwardSlashes(start).replace(/\/$/, "")) + pattern.slice(1)
    : isAbsolute(pattern)
    ? pattern
    : `**/${pattern}`;
  const fold = (text: string) => kind === "gitdir/i" ? text.toLowerCase() : text;
  return globMatcher([fold(glob)])(fold(withForwardSlashes(git.own)));
}

function checkedOutRef(git: GitPaths): string {
  try {
    return new Refs(openGit(git)).follow("HEAD").name;
  } catch (error) {
    if (error instanceof InputError) return "";
    throw error;
  }
}
