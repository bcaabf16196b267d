import { FileError, InputError } from "../../base/errors.ts";
import type { Folder } from "../../base/ports.ts";
import { readJsonInput } from "../../text/json_input.ts";
import { type Config, configSchema } from "./schema.ts";
import { CONFIG_PATH } from "./types.ts";

const LARGEST_KILOBYTES = 64;
/** An error may be read by an agent, so it repeats no key that has room for a sentence or a secret. */
const QUOTABLE = /^(?:extensions\.)?(?:[!-~]{1,20}|\w{1,10} \w{1,10})$/;
const SETS_IT_ASIDE = /^(?:\.?[/\\])?plumb\.json$/;

/**
 * The codebase's `plumb.json`, unless there is none or `excluded`, the user's own globs, name it. A file that cannot be
 * used is an `InputError`: to go on without it would analyse what it excludes.
 */
export function readConfig(files: Folder, excluded: readonly string[] = []): Config | undefined {
  if (excluded.some((glob) => SETS_IT_ASIDE.test(glob))) return undefined;
  const content = contentOf(files);
  const shown = (path: string) => QUOTABLE.test(path) ? path : "a key";
  return content && readJsonInput({ label: CONFIG_PATH, content }, configSchema(), shown);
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
