import { unlessUnreadable } from "../base/errors.ts";
import type { Folder } from "../base/ports.ts";
import { decodeText } from "../text/decode.ts";

/** Reads one of git's own files, any of which may be missing, unreadable or no plain file. */
export function readOptional(folder: Folder, path: string): Uint8Array | undefined {
  return unlessUnreadable(() => folder.stat(path)?.kind === "file" ? folder.read(path) : undefined);
}

/** The text of one of git's own files; `""` when it cannot be read. */
export function readOptionalText(folder: Folder, path: string): string {
  return decodeText(readOptional(folder, path) ?? new Uint8Array());
}
