import { basename, dirname, join } from "node:path";
import { FileError } from "../base/errors.ts";
import { attempt, lstatIfPresent } from "./file_errors.ts";
import { isOnDrive, NOT_ON_A_DRIVE, plainPath, withForwardSlashes } from "./native_paths.ts";
import { isPermitted } from "./permissions.ts";

/**
 * An absolute path with its links resolved, as far as it exists and may be looked at. `onLink` sees each link before
 * it is followed, and may throw to refuse it.
 */
export function resolveLinks(path: string, onLink?: (link: string) => void): string {
  const shown = withForwardSlashes(path);
  const onDrive = (candidate: string) => {
    if (!isOnDrive(candidate)) throw new FileError(shown, `on ${NOT_ON_A_DRIVE}`);
    return plainPath(candidate);
  };
  // Before any look: a `.git` file can name a share, and Windows would log in to its host.
  path = onDrive(path);
  if (dirname(path) === path) return path;
  const last = join(resolveLinks(dirname(path), onLink), basename(path));
  const info = isPermitted("read", last) ? attempt(shown, () => lstatIfPresent(last)) : undefined;
  if (info?.isSymlink) onLink?.(last);
  return info ? onDrive(attempt(shown, () => Deno.realPathSync(last))) : last;
}
