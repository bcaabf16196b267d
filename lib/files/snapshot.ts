import { Buffer } from "node:buffer";
import type { Problem } from "../base/cite.ts";
import { FileError, InputError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { byCodePoint, sortedBy } from "../base/order.ts";
import { extensionOf, folderOf, foldersAbove } from "../base/paths.ts";
import type { Folder, Repository } from "../base/ports.ts";
import { decodeText, encodingProblem } from "../text/decode.ts";
import { looksBinary } from "./binary.ts";
import { applyConfig } from "./config/apply.ts";
import { readConfig } from "./config/read.ts";
import { countLines } from "./content.ts";
import { CONVENTIONS } from "./conventions.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import { type Language, languageOf } from "./language.ts";
import { readAgain } from "./read_again.ts";
import { classify, isLockfile, natureOf } from "./roles.ts";
import { type Selector, selectorOf } from "./selection.ts";
import type { Selection, Snapshot, SnapshotFile } from "./types.ts";
import { walk } from "./walk.ts";
import { type Zone, zoneFinder } from "./zones.ts";

const MEGABYTE = 1024 * 1024;

/** A file with its text, where that is worth keeping in memory. */
export interface ReadFile {
  file: SnapshotFile;
  text?: string;
}

/** Finds, reads and classifies the files of a codebase. What cannot be read is listed, and the rest goes on. */
export function takeSnapshot(
  repository: Repository,
  selection: Selection = { include: [], exclude: [] },
  read = readFile,
): Snapshot {
  const selector = selectorOf(selection);
  const settings = readConfig(repository.files, selection.exclude);
  const listing = walk(repository, selector);
  const { paths, excludedFolders, skippedFiles, languages, config } = applyConfig(settings, listing, selector);
  const zoneOf = zoneFinder(new Set(listing.paths));
  const selected = (problems: Problem[]) => problems.filter(({ path }) => selector.includes(path));
  const skipped = selected(skippedFiles);
  const files = new Map<string, SnapshotFile>();
  const texts = new Map<string, string>();
  const chosen = selectPaths(paths, selector).sort(byCodePoint);
  const { mostFiles, mostCodeMegabytes } = EXCLUSIONS;
  if (chosen.length > mostFiles) throw tooLarge(`${mostFiles} files`);
  let codeBytes = 0;

  for (const path of chosen) {
    try {
      const { file, text } = read(repository.files, path, zoneOf(folderOf(path)), languages?.get(path));
      files.set(path, file);
      if (text !== undefined) texts.set(path, text);
      if (file.isCode && isWorthKeeping(file)) codeBytes += file.size;
      if (codeBytes > mostCodeMegabytes * MEGABYTE) throw tooLarge(`${mostCodeMegabytes} MB of code`);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      skipped.push({ path, reason: error.reason });
    }
  }
  return {
    files,
    excludedFolders: inOrder(selected(excludedFolders)),
    skippedFiles: inOrder(skipped),
    ...config && { config },
    text: (path) => texts.get(path) ?? readAgain(repository.files, files.get(path)),
  };
}

function tooLarge(limit: string): InputError {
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

/** Reads and classifies one file, whose language may be `given`. A failure is a `FileError`. */
export function readFile(folder: Folder, path: string, zone: Zone, given?: Language): ReadFile {
  const size = folder.stat(path)?.size;
  if (size === undefined) throw new FileError(path, "vanished while the codebase was read");
  const binary: SnapshotFile = { path, role: "binary", isCode: false, size, lines: 0, hash: "" };
  if (CONVENTIONS.binaryExtensions.has(extensionOf(path))) return { file: binary };
  if (size > EXCLUSIONS.largestFileMegabytes * MEGABYTE) {
    throw new FileError(path, `larger than ${EXCLUSIONS.largestFileMegabytes} MB`);
  }
  const bytes = folder.read(path);
  const named = given ?? languageOf(path);
  const isNamedAsText = natureOf(path, named, {}) !== "other" || named !== undefined;
  if (looksBinary(bytes, named !== undefined)) return { file: isNamedAsText ? { ...binary, isNotText: true } : binary };

  const text = decodeText(bytes);
  const language = given ?? languageOf(path, text);
  const lines = countLines(text);
  const invalid = encodingProblem(bytes, text);
  const file: SnapshotFile = {
    path,
    ...classify({ path, language, zone, text, lines }),
    ...(language && { language: language.name }),
    isCode: language?.kind === "code",
    size: Buffer.byteLength(text),
    lines,
    hash: sha256(text),
    ...invalid && { encodingProblem: invalid },
  };
  return isWorthKeeping(file) ? { file, text } : { file };
}

function isWorthKeeping({ role, isCode }: SnapshotFile): boolean {
  return role === "config" || role === "doc" || (isCode && role !== "minified");
}

function inOrder(problems: Problem[]): Problem[] {
  return sortedBy(problems, ({ path }) => path, ({ reason }) => reason);
}
