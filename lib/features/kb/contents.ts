/** What a knowledge-base folder holds. */

import { FileError } from "../../base/errors.ts";
import { extensionOf, isWithin, joinPath } from "../../base/paths.ts";
import type { EntryKind, Folder } from "../../base/ports.ts";
import { looksBinary, NOT_TEXT } from "../../files/binary.ts";
import { decodeText, encodingProblem } from "../../text/decode.ts";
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

/** The Markdown files of a folder. */
export interface Pages {
  /** The text of each, by path. */
  pages: Map<string, string>;
  unreadable: Fault[];
  /** Those of `pages` that hold invalid bytes. */
  misencoded: Fault[];
}

/** Reads each Markdown file among `files`. */
export function readPages(folder: Folder, files: ReadonlyMap<string, EntryKind>): Pages {
  const found: Pages = { pages: new Map(), unreadable: [], misencoded: [] };
  for (const page of files.keys().filter(isPage)) {
    try {
      const bytes = folder.read(page);
      if (looksBinary(bytes, true)) throw new FileError(page, NOT_TEXT);
      const text = decodeText(bytes);
      found.pages.set(page, text);
      const invalid = encodingProblem(bytes, text);
      if (!invalid) continue;
      const message = `The page is ${invalid.reason}, so "--fix" will not rewrite it: save it as UTF-8`;
      found.misencoded.push({ page, line: invalid.line, kind: "encoding", message });
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      found.unreadable.push({ page, line: 1, kind: "unreadable", message: `Cannot read the page: ${error.reason}` });
    }
  }
  return found;
}
