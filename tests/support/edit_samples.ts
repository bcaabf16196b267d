/** Small projects, one for each language, in which most of what a file means depends on other files. */

import { join } from "node:path";
import { withoutExtension } from "../../lib/base/paths.ts";
import { CHECKOUT } from "./root.ts";

const FOLDER = join(CHECKOUT, "testdata/edits");

/** The files of an archive in Go's txtar format, where each follows a line `-- path --`. */
function filesIn(archive: string): Record<string, string> {
  const [, ...parts] = archive.replaceAll("\r\n", "\n").split(/^-- (.+) --\n/m);
  return Object.fromEntries(parts.flatMap((path, index) => index % 2 === 0 ? [[path, parts[index + 1]]] : []));
}

export const EDIT_SAMPLES: ReadonlyMap<string, Record<string, string>> = new Map(
  [...Deno.readDirSync(FOLDER)].map(({ name }) => name).sort()
    .map((name) => [withoutExtension(name), filesIn(Deno.readTextFileSync(join(FOLDER, name)))]),
);
