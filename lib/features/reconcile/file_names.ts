/** Which files are context files. The launcher holds a command's writes to the same names. */

import type { SeedKind } from "./types.ts";

const SEED = /(?:^|\/)(tech|integrations|tone-of-voice|localization)(?:\.template)?\.md$/i;
const AGENT_FILE = new RegExp(
  [
    String.raw`(?:^|/)(?:AGENTS?|CLAUDE|GEMINI)(?:\.local|\.override)?\.md$`,
    String.raw`(?:^|/)\.github/(?:copilot-instructions|instructions/.+\.instructions)\.md$`,
    String.raw`(?:^|/)\.cursor/rules/.+\.mdc?$`,
    String.raw`(?:^|/)\.cursorrules$`,
  ].join("|"),
);

/** From the output folder. */
export const REPORT_PATH = "detect/seed-reconciliation.md";

/** Which file of a context folder this is, if any. */
export function seedKindOf(path: string): SeedKind | undefined {
  return SEED.exec(path)?.[1].toLowerCase() as SeedKind | undefined;
}

/** Whether coding agents load the file as instructions. */
export function isAgentFile(path: string): boolean {
  return AGENT_FILE.test(path);
}

/** Every path that `reconcile` may write. */
export const WRITABLE: readonly RegExp[] = [SEED, AGENT_FILE, /(?:^|\/)detect\/seed-reconciliation\.md$/];
