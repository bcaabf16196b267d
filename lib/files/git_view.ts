/** Which entries git would list: those it tracks, and those that no rule ignores. */
import { folderOf, foldersAbove, isWithin, joinPath } from "../base/paths.ts";
import type { Folder, FolderEntry, Repository } from "../base/ports.ts";
import { parseGitConfig } from "../git/config.ts";
import { readOptional, readOptionalText } from "../git/files.ts";
import { trackedPaths } from "../git/tracked.ts";
import { decodeText } from "../text/decode.ts";
import { IgnoreRules } from "./ignore_rules.ts";

/** One folder as its repository sees it. */
export interface GitView {
  /** The folder's path below the top of its own work tree. */
  path: string;
  /** Undefined in an ignored folder, where only tracked files count. */
  rules: IgnoreRules | undefined;
  ignoreCase: boolean;
  /** Whether git tracks the path or anything below it. */
  tracks(path: string): boolean;
}

type GitFileReader = (name: string) => Uint8Array | undefined;

/** The view of the codebase's root, before its own `.gitignore` is read. */
export function rootView({ git, globalIgnore, isCommit }: Repository): GitView {
  if (!git) return { ...workTreeView("", () => undefined), ...isCommit && { rules: undefined, tracks: () => true } };
  let view = workTreeView(
    globalIgnore?.own ?? "",
    (name) => readOptional(git.own, name),
    (name) => readOptional(git.common, name),
  );
  for (const name of git.prefix.split("/").filter(Boolean)) {
    const content = git.ignoreFilesAbove.find(({ folder }) => folder === view.path)?.content;
    view = enter(content ? withIgnoreFile(view, decodeText(content)) : view, name);
  }
  const isShutOut = !view.rules || (view.path !== "" && !view.tracks(view.path) && view.rules.ignoresAllIn(view.path));
  return isShutOut ? askedFor(view) : view;
}

/** The view of a folder that the user named, which the rules above it cannot hide. */
export function askedFor(view: GitView): GitView {
  return { ...view, rules: new IgnoreRules(view.ignoreCase) };
}

/** The view of a subfolder, before its own `.gitignore` is read. */
export function enter(view: GitView, name: string): GitView {
  const path = joinPath(view.path, name);
  return { ...view, path, rules: view.rules?.ignores(path, true) ? undefined : view.rules?.enter(path) };
}

/** Adds the folder's own `.gitignore`. */
export function withIgnoreFile(view: GitView, text: string): GitView {
  return { ...view, rules: view.rules?.withFile(view.path, text) };
}

/** Whether git would list an entry of the folder, or look into it. */
export function shows(view: GitView, { name, kind }: FolderEntry): boolean {
  const path = joinPath(view.path, name);
  return view.tracks(path) || view.rules?.ignores(path, kind === "folder") === false;
}

/**
 * The view of a folder that holds a `.git`: a submodule or a nested repository, which has rules of its own. Undefined
 * for a linked work tree, which is a second copy of a repository.
 */
export function nestedView(
  { files, git, globalIgnore }: Repository,
  folder: string,
  outer: GitView,
): GitView | undefined {
  const viewOf = (read: GitFileReader) => workTreeView(globalIgnore?.nested ?? "", read);
  const dotGit = joinPath(folder, ".git");
  const pointer = /^gitdir:(.*)/.exec(readOptionalText(files, dotGit))?.[1].trim().replaceAll("\\", "/");
  if (pointer === undefined) return viewOf(readerOf(files, dotGit));
  if (`/${folderOf(joinPath(pointer))}`.endsWith("/worktrees") && !outer.tracks(outer.path)) return undefined;
  const gitFolder = joinPath(folder, pointer);
  if (!isWithin("..", gitFolder) && !/^(?:[A-Za-z]:)?\//.test(pointer)) return viewOf(readerOf(files, gitFolder));
  const modulePath = /\/(modules\/.+)/.exec(`/${joinPath(pointer).split(".git/").at(-1)}`)?.[1];
  return viewOf(git && modulePath ? readerOf(git.own, modulePath) : () => undefined);
}

function readerOf(tree: Folder, gitFolder: string): GitFileReader {
  return (name) => readOptional(tree, joinPath(gitFolder, name));
}

function workTreeView(globalRules: string, readOwn: GitFileReader, readCommon = readOwn): GitView {
  const textOf = (name: string) => decodeText(readCommon(name) ?? new Uint8Array());
  const { ignoreCase, hashBytes } = parseGitConfig(textOf("config"));
  const keyOf = (path: string) => ignoreCase ? path.toLowerCase() : path;
  const tracked = new Set(trackedPaths(readOwn, hashBytes).map(keyOf));
  for (const folder of new Set([...tracked].map(folderOf))) {
    for (const holder of [folder, ...foldersAbove(folder)]) tracked.add(holder);
  }
  return {
    path: "",
    ignoreCase,
    rules: new IgnoreRules(ignoreCase).withFile("", globalRules).withFile("", textOf("info/exclude")),
    tracks: (path) => tracked.has(keyOf(path)),
  };
}
