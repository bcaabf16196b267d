/**
 * The options of the run that made a knowledge base, for the commands that check it. The manifest may have come with a
 * clone, so what it records can narrow what is read and nothing more.
 */

import { InputError } from "../../base/errors.ts";
import type { DissectOptions } from "./dissect.ts";
import type { StoredManifest } from "./manifest_reader.ts";
import { MANIFEST_PATH } from "./ownership.ts";

/** What the command line says. An empty list of globs says nothing. */
export interface GivenOptions extends Omit<DissectOptions, "largeFile"> {
  largeFile?: number;
  /** Also the most that a manifest may ask for. */
  defaultLargeFile: number;
}

/** Each option as given, or else as recorded. */
export function optionsToCheckWith(given: GivenOptions, stored: StoredManifest | undefined): DissectOptions {
  const recorded = stored?.baseline?.options;
  const globs = (flag: "include" | "exclude") =>
    given.selection[flag].length > 0 ? given.selection[flag] : recorded?.[flag] ?? [];
  return {
    selection: { include: globs("include"), exclude: globs("exclude"), obeysGit: given.selection.include.length === 0 },
    largeFile: given.largeFile ?? Math.min(recorded?.large_file ?? Infinity, given.defaultLargeFile),
    tier: given.tier ?? recorded?.tier ?? undefined,
  };
}

/** The error for a recorded option that only the user may give. */
export function unfitToRecord(flag: string, value: string | number): InputError {
  const option = `--${flag} ${JSON.stringify(value)}`;
  return new InputError(`${MANIFEST_PATH} records ${option}, which plumb takes only from you: give it as a flag`);
}
