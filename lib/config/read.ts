import { FileError, InputError } from "../base/errors.ts";
import { readJsonInput } from "../base/json_input.ts";
import { shield, WITHHELD } from "../guard/shield.ts";
import type { Folder } from "../ports.ts";
import { type Config, configSchema } from "./schema.ts";
import { CONFIG_PATH } from "./types.ts";

const LARGEST_KILOBYTES = 64;
const SETS_IT_ASIDE = /^(?:\.?[/\\])?plumb\.json$/;

/**
 * The codebase's `plumb.json`, unless there is none or `excluded`, the user's own globs, name it. A file that cannot be
 * used is an `InputError`: to go on without it would analyse what it excludes.
 */
export function readConfig(files: Folder, excluded: readonly string[] = []): Config | undefined {
  if (excluded.some((glob) => SETS_IT_ASIDE.test(glob))) return undefined;
  const content = contentOf(files);
  if (!content) return undefined;
  try {
    return readJsonInput({ label: CONFIG_PATH, content }, configSchema());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The message quotes keys, which a stranger may have written.
    const message = shield(error.message);
    const place = error.message.split(": ", 1)[0];
    throw new InputError(
      message === WITHHELD ? `${place}: a key reads as instructions to an agent; remove it` : message,
    );
  }
}

function contentOf(files: Folder): Uint8Array | undefined {
  try {
    const size = files.stat(CONFIG_PATH)?.size;
    if (size === undefined) return undefined;
    if (size > LARGEST_KILOBYTES * 1024) {
      throw new InputError(`${CONFIG_PATH}: over ${LARGEST_KILOBYTES} KB; shorten it`);
    }
    return files.read(CONFIG_PATH);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    throw new InputError(`${CONFIG_PATH}: ${error.reason}; make it a file that can be read, or remove it`);
  }
}
