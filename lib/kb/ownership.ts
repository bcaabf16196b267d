/** Tells a folder that plumb made from any other. The launcher asks this, so it loads no parser. */

import { decodeText } from "../base/decode.ts";
import { FileError } from "../base/errors.ts";
import type { Folder } from "../ports.ts";

/** The folder of a knowledge base that git ignores. */
export const CACHE_FOLDER = ".cache";

export const MANIFEST_PATH = "manifest.yaml";
export const CACHE_IGNORE_PATH = `${CACHE_FOLDER}/.gitignore`;
export const LOCK_PATH = `${CACHE_FOLDER}/plumb.lock`;
/** How the name of a file ends while it is being written. */
export const TEMPORARY_SUFFIX = ".plumb-tmp";

/** Matched as text, so that a manifest is still recognised after a merge conflict or a formatter. */
const GENERATOR = /^generator:[^]{0,120}?\bname: *["']?plumb["']?[\s,}]/m;
/** What file browsers and git users leave in a folder that they think of as empty. */
const LITTER = new Set([".DS_Store", ".gitkeep", "Thumbs.db", "desktop.ini"]);

/** Whether plumb made this folder, even if the run that did so never finished. */
export function isKnowledgeBase(folder: Folder): boolean {
  try {
    return manifestText(folder) !== undefined || (folder.stat(LOCK_PATH) !== undefined && isVacant(folder));
  } catch (error) {
    if (error instanceof FileError) return false;
    throw error;
  }
}

/** The text of the folder's manifest, if it has one that names plumb as its generator. */
export function manifestText(folder: Folder): string | undefined {
  if (folder.stat(MANIFEST_PATH)?.kind !== "file") return undefined;
  const text = decodeText(folder.read(MANIFEST_PATH));
  return GENERATOR.test(text) ? text : undefined;
}

/** Whether the folder is absent, empty, or holds only what a run leaves when it is killed before its first write. */
export function isVacant(folder: Folder): boolean {
  if (!folder.stat("")) return true;
  return folder.list("").every(({ name, kind }) =>
    name === CACHE_FOLDER && kind === "folder"
      ? folder.list(name).every((entry) => `${name}/${entry.name}` === LOCK_PATH)
      : kind === "file" && (LITTER.has(name) || name.endsWith(TEMPORARY_SUFFIX))
  );
}
