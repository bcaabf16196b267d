import type { Problem } from "../base/cite.ts";
import { NOT_TEXT } from "./binary.ts";
import type { Snapshot } from "./types.ts";

/** The files that are counted, and named as text, but of which nothing is read. */
export function unreadFiles({ files }: Snapshot): Problem[] {
  return [...files.values()].flatMap(({ path, role, isNotText }) =>
    role === "minified" ? { path, reason: "minified" } : isNotText ? { path, reason: NOT_TEXT } : []
  );
}
