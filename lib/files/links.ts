import { FileError } from "../base/errors.ts";
import { folderOf, isWithin, joinPath } from "../base/paths.ts";
import type { EntryKind, Folder } from "../base/ports.ts";

/**
 * Why a link is skipped. A target outside the codebase is never looked at, nor named. One inside is looked up in `kinds`
 * and not on disk, so that a link into an ignored folder reads the same whether or not that folder exists.
 */
export function describeLink(files: Folder, link: string, kinds: ReadonlyMap<string, EntryKind>): string {
  const visited = new Set<string>();
  try {
    for (let path = link; !visited.has(path);) {
      visited.add(path);
      const written = files.readLink(path);
      path = joinPath(folderOf(path), written);
      if (/^(?:[A-Za-z]:)?\//.test(written) || isWithin("..", path)) return "link that leads out of the codebase";
      if (path !== link && isWithin(path, link)) break;
      const kind = kinds.get(path);
      if (kind === undefined) return "link to a path that is missing or left out";
      if (kind !== "link") return `link to ${path}`;
    }
    return "link that forms a cycle";
  } catch (error) {
    if (error instanceof FileError) return "link that cannot be resolved";
    throw error;
  }
}
