/** Reads the dossiers that earlier runs stored. */

import { unlessUnreadable } from "../../base/errors.ts";
import { sortedBy } from "../../base/order.ts";
import { joinPath } from "../../base/paths.ts";
import type { Folder } from "../../base/ports.ts";
import { decodeText } from "../../text/decode.ts";
import { type Dossier, dossierSchema } from "./document.ts";

export interface Stored {
  path: string;
  text: string;
  dossier: Dossier;
}

/** Tells a dossier from other JSON without parsing it. */
export const GENERATOR = /"generator":\s*"plumb"/;
const LARGEST_FILE = 32 * 1024 * 1024;

/** The dossiers in the folder `top` and in its folders. One that is damaged, or from a later release, is passed over. */
export function storedIn(folder: Folder, top: string): Stored[] {
  const entriesOf = (path: string) =>
    sortedBy(unlessUnreadable(() => folder.list(path)) ?? [], ({ name }) => name)
      .map(({ name, kind }) => ({ path: joinPath(path, name), kind }));
  return entriesOf(top).flatMap((entry) => entry.kind === "folder" ? entriesOf(entry.path) : entry)
    .flatMap(({ path }) => path.endsWith(".json") ? dossierAt(folder, path) ?? [] : []);
}

/** The text of a file, or none when it is missing, unreadable or too large for a dossier. */
export function textOf(folder: Folder, path: string): string {
  return unlessUnreadable(() => {
    const stat = folder.stat(path);
    return stat?.kind === "file" && stat.size <= LARGEST_FILE ? decodeText(folder.read(path)) : "";
  }) ?? "";
}

/** The dossier in a file, if this release can read it. */
export function dossierAt(folder: Folder, path: string): Stored | undefined {
  const text = textOf(folder, path);
  try {
    const dossier = GENERATOR.test(text) ? dossierSchema.safeParse(JSON.parse(text)).data : undefined;
    return dossier?.nodes.length ? { path, text, dossier } : undefined;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
}
