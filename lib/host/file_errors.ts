import { FileError } from "../base/errors.ts";

/** In our own words, because the system's messages hold absolute paths and differ between platforms. */
const REASONS: Record<string, string> = {
  EACCES: "permission denied",
  EBUSY: "another program is using it",
  EDQUOT: "the disk quota is used up",
  EEXIST: "something else is in its place",
  EISDIR: "a folder, not a file",
  ELOOP: "a cycle of links",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a file stands where a folder should",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
};

/** The system's name for a failure, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Runs a file operation and reports its failure as a `FileError`. A refusal by the sandbox passes unchanged. */
export function attempt<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (error instanceof FileError || error instanceof Deno.errors.NotCapable) throw error;
    const code = codeOf(error) ?? (error instanceof Error ? error.name : "unknown");
    throw new FileError(path, REASONS[code] ?? `the system reported ${code}`, { cause: error });
  }
}

/** What is at an absolute path, without following a link there; undefined when there is nothing. */
export function lstatIfPresent(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return undefined;
    throw error;
  }
}
