/**
 * Builds `dist/plumb`: bundles the program, then compiles the bundle. `deno compile` has to download a runtime; where
 * it cannot, or with `--offline`, the bundle is packed with this Deno as a self-extracting file instead.
 */

import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import config from "../deno.json" with { type: "json" };
import { messageOf } from "../lib/base/errors.ts";
import { buildIdOf } from "../lib/host/build_id.ts";
import { launcherFlags } from "../lib/host/runtime_flags.ts";
import { packGrammars } from "./pack_grammars.ts";
import { runTool } from "./run_tool.ts";
import { packSelfExtracting } from "./self_extracting.ts";

const CHECKOUT = dirname(import.meta.dirname!);
const WORKERS = ["commands/cli/worker", "lib/host/parser_worker", "lib/host/amending_worker"];
const RUNTIME_FLAGS = [
  ...config.unstable.map((feature) => `--unstable-${feature}`),
  ...["--no-config", "--no-lock", "--no-npm", "--no-remote"],
  ...launcherFlags(),
];

async function bundle(folder: string): Promise<void> {
  const entries = ["main", ...WORKERS].map((entry) => `${entry}.ts`);
  const flags = ["--quiet", "--minify", "--code-splitting", "--outdir", folder];
  await runTool(Deno.execPath(), ["bundle", ...flags, ...entries], CHECKOUT);
  packGrammars(folder);
  const main = join(folder, "main.js");
  Deno.writeTextFileSync(main, `const PLUMB_BUILD_ID = "${buildIdOf(CHECKOUT)}";\n${Deno.readTextFileSync(main)}`);
}

/** Resolves to false when the runtime cannot be downloaded. Any other failure is an error. */
async function compile(folder: string, output: string): Promise<boolean> {
  const includes = WORKERS.flatMap((worker) => ["--include", `${worker}.js`]);
  const flags = [...RUNTIME_FLAGS, "--allow-read", "--no-check", ...includes, "--output", output];
  try {
    await runTool(Deno.execPath(), ["compile", ...flags, "main.js"], folder);
    return true;
  } catch (error) {
    if (/denort/.test(messageOf(error))) return false;
    throw error;
  }
}

async function build(args: string[]): Promise<string> {
  const options = { offline: { type: "boolean" }, output: { type: "string", default: "dist/plumb" } } as const;
  const { offline, output: label } = parseArgs({ args, options }).values;
  const output = resolve(CHECKOUT, label);
  const stage = Deno.makeTempDirSync({ prefix: "plumb-build-" });
  try {
    const app = join(stage, "app");
    await bundle(app);
    Deno.mkdirSync(dirname(output), { recursive: true });
    if (!offline && await compile(app, output)) return `Compiled ${label}.`;
    await packSelfExtracting(stage, RUNTIME_FLAGS, output);
    const reason = offline ? "--offline was given" : "the runtime for deno compile could not be downloaded";
    return `Packed ${label} as a self-extracting file for ${Deno.build.target}, because ${reason}.`;
  } finally {
    Deno.removeSync(stage, { recursive: true });
  }
}

try {
  console.log(await build(Deno.args));
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  Deno.exit(1);
}
