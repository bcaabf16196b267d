/** What a knowledge-base folder holds. */

import { decodeText } from "../base/decode.ts";
import { FileError } from "../base/errors.ts";
import { extensionOf, isWithin, joinPath } from "../base/paths.ts";
import type { EntryKind, Folder } from "../ports.ts";
import type { Fault } from "./verify/types.ts";

export const AGENTS_PATH = "AGENTS.md";
export const INDEX_ID = "index";
/** Pages by people and agents. plumb changes nothing here but the range of a cite, and that only when asked. */
export const NOTES_FOLDER = "notes";

/** The file that holds the page with this id. */
export function pagePath(id: string): string {
  return `${id}.md`;
}

/** Whether a file belongs to the notes, in whatever case their folder is spelt. */
export function isNote(path: string): boolean {
  return isWithin(NOTES_FOLDER, path.toLowerCase());
}

/** Whether a file is Markdown. macOS keeps a file's attributes in `._name` on volumes that have no place for them. */
export function isPage(path: string): boolean {
  return extensionOf(path) === ".md" && !/(?:^|\/)\._/.test(path);
}

/** The text of a page. In Markdown, unlike most code, a lone carriage return ends a line. */
export function pageText(bytes: Uint8Array): string {
  return decodeText(bytes).replaceAll("\r", "\n");
}

/** Everything but folders, by path. Hidden folders at the top, such as the cache and `.git`, are left out. */
export function listFiles(folder: Folder): Map<string, EntryKind> {
  const files = new Map<string, EntryKind>();
  const pending = folder.stat("")?.kind === "folder" ? [""] : [];
  for (const parent of pending) {
    for (const { name, kind } of folder.list(parent)) {
      if (kind !== "folder") files.set(joinPath(parent, name), kind);
      else if (parent !== "" || !name.startsWith(".")) pending.push(joinPath(parent, name));
    }
  }
  return files;
}

/** The text of each Markdown file among `files`, by path. */
export function readPages(
  folder: Folder,
  files: ReadonlyMap<string, EntryKind>,
): { pages: Map<string, string>; unreadable: Fault[] } {
  const pages = new Map<string, string>();
  const unreadable: Fault[] = [];
  for (const path of files.keys().filter(isPage)) {
    try {
      pages.set(path, pageText(folder.read(path)));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      unreadable.push({ page: path, line: 1, kind: "unreadable", message: `Cannot read the page: ${error.reason}` });
    }
  }
  return { pages, unreadable };
}
