import { messageOf } from "../../lib/base/errors.ts";
import { runTool } from "../run_tool.ts";
import { BUNDLE_FLAGS, WORKERS } from "./bundle.ts";
import { isWindows } from "./targets.ts";

/** `deno compile` could not download denort, the runtime that it joins the program to. */
export class NoRuntimeError extends Error {}

/** Compiles the bundle in `folder` to the executable `output`, whose permissions are then fixed. */
export async function compile(folder: string, target: string, output: string): Promise<void> {
  // Given "/", the runtime adds the folder of the embedded files as a grant of its own, so the launcher can revoke "/"
  // and still start parsers. No path covers all the drives and shares of Windows.
  const read = isWindows(target) ? "--allow-read" : "--allow-read=/";
  const includes = WORKERS.flatMap((worker) => ["--include", `${worker}.js`]);
  // A compiled program would keep its code cache in the shared temporary folder, outside the sandbox.
  const options = ["--quiet", "--no-check", "--no-code-cache", "--target", target, "--output", output];
  const flags = [...BUNDLE_FLAGS, read, ...includes, ...options];
  try {
    await runTool(Deno.execPath(), ["compile", ...flags, "main.js"], folder);
  } catch (error) {
    const url = /https:\S+\/denort-[\w-]+\.zip/.exec(messageOf(error))?.[0];
    if (!url) throw error;
    throw new NoRuntimeError(`Cannot download ${url}; go online, or set DENORT_BIN to the denort of ${target}`);
  }
}
