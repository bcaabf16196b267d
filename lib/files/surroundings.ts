/** Looks in and around a folder whose name leaves a doubt, without what git ignores. */

import { unlessUnreadable } from "../base/errors.ts";
import { sortedBy } from "../base/order.ts";
import { joinPath, nameOf } from "../base/paths.ts";
import type { Folder, FolderEntry } from "../base/ports.ts";
import { decodeText } from "../text/decode.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import type { Surroundings } from "./exclusions.ts";
import { enter, type GitView, shows } from "./git_view.ts";
import { languageOf } from "./language.ts";

/** A folder that has been listed. */
export interface Listed {
  path: string;
  view: GitView;
  /** The entries that git does not ignore. */
  shown: FolderEntry[];
}

const SAMPLED_FILES = 8;
const SAMPLED_FOLDERS = 20;

/** The surroundings of `folder`, which lies in `parent`. */
export function surroundingsOf(files: Folder, folder: Listed, parent: Listed): Surroundings {
  const others = () => ({ ...parent, shown: parent.shown.filter(({ name }) => name !== nameOf(folder.path)) });
  return {
    inside: () => namesOf(folder),
    inSubfolders: () => subfoldersOf(files, folder).flatMap(namesOf).toArray(),
    beside: () => namesOf(parent),
    codeInside: () => sampleCode(files, folder),
    codeBeside: () => sampleCode(files, others()),
  };
}

function namesOf({ shown }: Listed): string[] {
  return shown.map(({ name }) => name);
}

function inOrder({ shown }: Listed, kind: FolderEntry["kind"]): string[] {
  return sortedBy(shown.filter((entry) => entry.kind === kind), ({ name }) => name).map(({ name }) => name);
}

function* subfoldersOf(files: Folder, folder: Listed): Generator<Listed> {
  for (const name of inOrder(folder, "folder")) {
    if (EXCLUSIONS.neverListed.folders.test(name) || EXCLUSIONS.caches.has(name)) continue;
    const path = joinPath(folder.path, name), view = enter(folder.view, name);
    const entries = unlessUnreadable(() => files.list(path)) ?? [];
    yield { path, view, shown: entries.filter((entry) => shows(view, entry)) };
  }
}

/** The text of the first few code files, nearest first. */
function sampleCode(files: Folder, top: Listed): string[] {
  const paths: string[] = [];
  const pending = [top];
  for (const folder of pending) {
    const code = inOrder(folder, "file").filter((name) => languageOf(name)?.kind === "code");
    paths.push(...code.slice(0, SAMPLED_FILES - paths.length).map((name) => joinPath(folder.path, name)));
    if (paths.length === SAMPLED_FILES) break;
    pending.push(...subfoldersOf(files, folder).take(SAMPLED_FOLDERS - pending.length));
  }
  const isSmall = (path: string) => (files.stat(path)?.size ?? Infinity) <= EXCLUSIONS.largestFileMegabytes * 1024 ** 2;
  return paths.map((path) => unlessUnreadable(() => isSmall(path) ? decodeText(files.read(path)) : "") ?? "");
}
