/**
 * Builds `dist/plumb`: bundles the program, then compiles the bundle. `deno compile` has to download a runtime; where
 * it cannot, or with `--offline`, the bundle is packed with this Deno as a self-extracting file instead. A build for a
 * named `--target` is compiled or fails, so that a release never ships the other kind unnoticed.
 */

import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { bundle, CHECKOUT } from "./build/bundle.ts";
import { compile, NoRuntimeError } from "./build/compile.ts";
import { runScript, userPath } from "./build/script.ts";
import { packSelfExtracting } from "./build/self_extracting.ts";
import { checkTarget, executablePath, isWindows } from "./build/targets.ts";

const OPTIONS = { target: { type: "string" }, offline: { type: "boolean" }, output: { type: "string" } } as const;

/** Renames it into place, because the earlier file may be running. */
function deliver(built: string, output: string): void {
  Deno.mkdirSync(dirname(output), { recursive: true });
  Deno.copyFileSync(built, `${output}.partial`);
  Deno.renameSync(`${output}.partial`, output);
}

await runScript(async (stage) => {
  const { target: named, offline, output: given } = parseArgs({ args: Deno.args, options: OPTIONS }).values;
  const target = named === undefined ? Deno.build.target : checkTarget(named);
  if (named && offline) throw new Error("--offline packs the Deno that is running; leave out --target");
  const label = executablePath(given ?? (named ? `dist/${named}/plumb` : "dist/plumb"), target);
  const app = join(stage, "app");
  const built = executablePath(join(stage, "plumb"), target);
  const pack = async (reason: string) => {
    await packSelfExtracting(stage, Deno.execPath(), built);
    return `Packed ${label} as a self-extracting file for ${target}, because ${reason}.`;
  };
  const compileOrPack = async () => {
    try {
      await compile(app, target, built);
      return `Compiled ${label} for ${target}.`;
    } catch (error) {
      if (named || isWindows(target) || !(error instanceof NoRuntimeError)) throw error;
      return pack("the runtime for deno compile could not be downloaded");
    }
  };

  await bundle(app);
  const report = await (offline ? pack("--offline was given") : compileOrPack());
  deliver(built, given ? userPath(label) : join(CHECKOUT, label));
  return report;
});
