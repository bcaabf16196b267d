/** Bad usage or input. The message is one line with the cause and the remedy; the command exits 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** A name that means nothing in the codebase, or several things. `candidates` are names that mean one. */
export class TargetError extends InputError {
  constructor(readonly finding: string, remedy?: string, readonly candidates: readonly string[] = []) {
    super(remedy === undefined ? finding : `${finding}; ${remedy}`);
  }
}

/** A file operation that failed. `reason` holds no absolute path, so it may be stored. */
export class FileError extends Error {
  override name = "FileError";

  constructor(readonly path: string, readonly reason: string, options?: ErrorOptions) {
    super(`Cannot use ${JSON.stringify(path)}: ${reason}`, options);
  }
}

/** A request that got no answer. `refused` is a guard's doing, and nothing was sent to `url`, which may be stored. */
export class HttpError extends Error {
  override name = "HttpError";

  constructor(
    readonly kind: "refused" | "too-large" | "timeout" | "failed",
    readonly url: string,
    readonly reason: string,
  ) {
    super(`Cannot fetch ${url}: ${reason}`);
  }
}

/** The result of a file operation, or undefined when it fails with a `FileError`. */
export function unlessUnreadable<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
  }
}

/** What went wrong, from anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
