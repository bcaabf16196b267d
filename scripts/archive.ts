/** Puts what `deno task build --target T` left into a release archive in `dist/release`. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeArchive } from "./build/archive.ts";
import { CHECKOUT } from "./build/bundle.ts";
import { runScript } from "./build/script.ts";
import { checkTarget, executablePath } from "./build/targets.ts";

await runScript(async (stage) => {
  const { values } = parseArgs({
    args: Deno.args,
    options: { target: { type: "string", default: Deno.build.target } },
  });
  const target = checkTarget(values.target);
  const executable = executablePath(join(CHECKOUT, "dist", target, "plumb"), target);
  if (!existsSync(executable)) throw new Error(`${executable} is missing; run "deno task build --target ${target}"`);
  return `Wrote dist/release/${await writeArchive(executable, target, stage, join(CHECKOUT, "dist/release"))}.`;
});
