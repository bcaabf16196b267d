/**
 * Finds git's global ignore file: `core.excludesFile`, or its default. The configuration that names it can hold tokens,
 * so the launcher reads that, and the command's scope gains the ignore file alone.
 */

import { basename, dirname, join, resolve } from "node:path";
import { FileError } from "../base/errors.ts";
import type { GlobalIgnore } from "../base/ports.ts";
import { isTrue, readGitConfig } from "../git/config.ts";
import { readOptionalText } from "../git/files.ts";
import { DiskFolder } from "./disk_folder.ts";
import { type GitPaths, openGit } from "./git_place.ts";
import { settingIn, type SettingsContext, withHome } from "./git_settings.ts";
import { pathInside } from "./native_paths.ts";
import { askToRead, isPermitted, mayReadVariable, variable } from "./permissions.ts";
import { resolveLinks } from "./resolve_links.ts";
import { GIT_VARIABLES } from "./runtime_flags.ts";

/** Absolute paths with their links resolved. A file need not exist yet. */
export interface GlobalIgnorePaths {
  /** For the codebase's repository, whose own settings may name another than the user's. */
  own?: string;
  /** For the repositories inside the codebase. */
  nested?: string;
}

const SETTING = "core.excludesfile";
const SYSTEM_CONFIG = Deno.build.os === "windows" ? "C:/Program Files/Git/etc/gitconfig" : "/etc/gitconfig";
const NAME_OF_AN_IGNORE_FILE = /ignore|exclude/i;

/** The ignore files for the codebase at `root`. `warn` hears why one that may exist is not used. */
export function findGlobalIgnore(
  root: string,
  git: GitPaths | undefined,
  warn: (message: string) => void,
): GlobalIgnorePaths {
  const top = git?.prefix ? resolve(root, ...git.prefix.split("/").map(() => "..")) : root;
  const { home, configFiles, usualFile } = userPlaces();
  let isPermittedAll = GIT_VARIABLES.every(mayReadVariable);
  const ask = (path: string) => {
    const isGranted = askToRead(path);
    isPermittedAll &&= isGranted;
    return isGranted;
  };

  /** The file that a value names. `false` where a repository would steer plumb to what is no ignore file. */
  const fileNamed = (value: string, isUsersOwn: boolean): string | false | undefined => {
    const wanted = resolve(top, withHome(value, home));
    const path = value === "" ? undefined : fileAt(wanted, (link) => isUsersOwn &&= !pathInside(top, link));
    if (path === undefined) return undefined;
    const isInScope = [root, ...git ? [git.common] : []].some((folder) => pathInside(folder, path));
    // For a path with a comma, `--print-permissions` would have to grant a whole folder.
    const isIgnoreFile = NAME_OF_AN_IGNORE_FILE.test(basename(path)) && !path.includes(",");
    if (!isUsersOwn && !isInScope && !isIgnoreFile) return false;
    return ask(wanted) && ask(path) ? path : undefined;
  };

  const context: SettingsContext = { home, git, read: (path) => textOf(path, ask) };
  const usersValue = configFiles.map((path) => settingIn(path, SETTING, context)).findLast((it) => it !== undefined);
  const nested = fileNamed(usersValue ?? usualFile ?? "", true);
  const ownValue = git && repositoryValue(git, home, ask);
  const own = ownValue === undefined || ownValue === usersValue ? nested : fileNamed(ownValue, false);

  if (own === false || nested === false) {
    warn(
      "Did not read the file that this repository gives as core.excludesFile: " +
        'it lies outside the codebase, and its name holds neither "ignore" nor "exclude"',
    );
  }
  if (git && !isPermittedAll) {
    warn(
      "Could not look for git's global ignore file, so what it hides may be read; --print-permissions has the flags",
    );
  }
  return { own: git && ((own === false ? nested : own) || undefined), nested: nested || undefined };
}

/** Reads what `findGlobalIgnore` found, as it is now. */
export function readGlobalIgnore({ own, nested }: GlobalIgnorePaths): GlobalIgnore {
  return { own: textAt(own), nested: textAt(nested) };
}

/** The text of a file whose links are resolved; `""` when it cannot be read. */
function textAt(path: string | undefined): string {
  return path === undefined ? "" : readOptionalText(new DiskFolder(dirname(path)), basename(path));
}

/** The system's and the user's configuration files, of which a later overrides an earlier, and the default ignore file. */
function userPlaces(): { home?: string; configFiles: string[]; usualFile?: string } {
  const set = Object.fromEntries(GIT_VARIABLES.map((name) => [name, variable(name)]));
  const home = set.HOME || set.USERPROFILE || undefined;
  const configHome = set.XDG_CONFIG_HOME || (home && join(home, ".config"));
  const system = isTrue(set.GIT_CONFIG_NOSYSTEM) ? [] : [set.GIT_CONFIG_SYSTEM ?? SYSTEM_CONFIG];
  const global = set.GIT_CONFIG_GLOBAL === undefined
    ? [configHome && join(configHome, "git/config"), home && join(home, ".gitconfig")]
    : [set.GIT_CONFIG_GLOBAL];
  return {
    home,
    configFiles: [...system, ...global].flatMap((path) => path ? [resolve(path)] : []),
    usualFile: configHome && join(configHome, "git/ignore"),
  };
}

/** A repository can include any file, so only one that gives the setting is asked for in `--print-permissions`. */
function repositoryValue(git: GitPaths, home: string | undefined, ask: (path: string) => boolean): string | undefined {
  const read = (path: string) => textOf(path, (spelling) => isPermitted("read", spelling));
  const context: SettingsContext = { home, git, read, onUse: (path) => void textOf(path, ask) };
  const hasOwnFile = isTrue(readGitConfig(openGit(git)).values("extensions.worktreeconfig").at(-1));
  return (hasOwnFile ? settingIn(join(git.own, "config.worktree"), SETTING, context) : undefined) ??
    settingIn(join(git.common, "config"), SETTING, context);
}

function textOf(wanted: string, mayRead: (path: string) => boolean): string {
  const path = fileAt(wanted);
  return path !== undefined && mayRead(wanted) && mayRead(path) ? textAt(path) : "";
}

/** `wanted` with its links resolved, unless something other than a file is known to be there: a grant covers a folder. */
function fileAt(wanted: string, onLink?: (link: string) => void): string | undefined {
  if (wanted.includes("\0")) return undefined;
  try {
    const path = resolveLinks(wanted, onLink);
    const kind = isPermitted("read", path) ? new DiskFolder(path).stat("")?.kind : undefined;
    return (kind ?? "file") === "file" ? path : undefined;
  } catch (error) {
    // Deno keeps `/dev` and `/proc` closed even where it says that reading is granted.
    if (error instanceof FileError || error instanceof Deno.errors.NotCapable) return undefined;
    throw error;
  }
}
