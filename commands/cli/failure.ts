import { FileError, InputError, messageOf } from "../../lib/base/errors.ts";
import type { Terminal } from "../../lib/host/terminal.ts";

/** Tells the user why the run ended, and gives the exit code. Only a fault in plumb itself comes with a stack. */
export function reportFailure(error: unknown, terminal: Terminal): number {
  if (error instanceof InputError || error instanceof FileError) {
    terminal.error(error.message);
    return error instanceof InputError ? 2 : 1;
  }
  const frames = error instanceof Error ? error.stack?.split("\n").filter((line) => /^\s+at /.test(line)) : [];
  terminal.error(`plumb failed unexpectedly: ${messageOf(error)}`, ...frames ?? []);
  return 1;
}
