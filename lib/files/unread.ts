import type { Problem } from "../base/cite.ts";
import { distinctBy } from "../base/collections.ts";
import { NOT_TEXT } from "./binary.ts";
import { EXCLUDED_BY_CONFIG } from "./config/types.ts";
import type { Snapshot } from "./types.ts";

/** The files that are counted, and named as text, but of which nothing is read. */
export function unreadFiles({ files }: Snapshot): Problem[] {
  return [...files.values()].flatMap(({ path, role, isNotText }) =>
    role === "minified" ? { path, reason: "minified" } : isNotText ? { path, reason: NOT_TEXT } : []
  );
}

/** All the files and folders that went unread, by how likely they are to hold the project's own code. */
export function unreadPaths(snapshot: Snapshot): Problem[] {
  return distinctBy([
    ...snapshot.skippedFiles,
    ...snapshot.config?.excluded.map((path) => ({ path, reason: EXCLUDED_BY_CONFIG })) ?? [],
    ...unreadFiles(snapshot),
    ...snapshot.excludedFolders,
  ], ({ path }) => path);
}
