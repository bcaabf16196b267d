/** Rewrites what is expected of the sample projects: `deno task expect`. Read the diff before you commit it. */

import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expectedFolder, outputOf, sampleNames } from "../tests/support/samples.ts";

for (const sample of sampleNames()) {
  const output = await outputOf(sample), folder = expectedFolder(sample);
  rmSync(folder, { recursive: true, force: true });
  for (const [path, text] of Object.entries(output)) {
    Deno.mkdirSync(dirname(join(folder, path)), { recursive: true });
    Deno.writeTextFileSync(join(folder, path), text);
  }
}
