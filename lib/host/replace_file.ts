import { codeOf } from "./file_errors.ts";

/** What Windows answers while an editor, an indexer or a virus scanner holds one of the two files. */
const HELD = new Set<string | undefined>(["EACCES", "EPERM", "EBUSY"]);
const PAUSES_MILLISECONDS = [10, 20, 50, 100, 200, 400, 800];

/** What replacing a file asks of the system. */
export interface Renamer {
  /** Whether a file that is open cannot be renamed or replaced. */
  locksOpenFiles: boolean;
  rename(from: string, to: string): void;
  pause(milliseconds: number): void;
}

const SYSTEM: Renamer = {
  locksOpenFiles: Deno.build.os === "windows",
  rename: (from, to) => Deno.renameSync(from, to),
  pause: (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds),
};

/** Puts `temporary` in the place of `target` in one step, waiting a moment for a program that has either open. */
export function replaceFile(temporary: string, target: string, system: Renamer = SYSTEM): void {
  for (const milliseconds of system.locksOpenFiles ? PAUSES_MILLISECONDS : []) {
    try {
      return system.rename(temporary, target);
    } catch (error) {
      if (!HELD.has(codeOf(error))) throw error;
      system.pause(milliseconds);
    }
  }
  system.rename(temporary, target);
}
