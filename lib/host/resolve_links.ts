import { basename, dirname, join } from "node:path";
import { attempt, lstatIfPresent } from "./file_errors.ts";
import { isPermitted } from "./permissions.ts";

/**
 * An absolute path with its links resolved, as far as it exists and may be looked at. `onLink` sees each link before
 * it is followed, and may throw to refuse it.
 */
export function resolveLinks(path: string, onLink?: (link: string) => void): string {
  if (dirname(path) === path) return path;
  const last = join(resolveLinks(dirname(path), onLink), basename(path));
  const info = isPermitted("read", last) ? attempt(path, () => lstatIfPresent(last)) : undefined;
  if (info?.isSymlink) onLink?.(last);
  return info ? attempt(path, () => Deno.realPathSync(last)) : last;
}
