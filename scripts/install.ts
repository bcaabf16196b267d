/**
 * `deno task install`: puts the bundle and a script that starts it where Deno keeps installed commands. `deno install`
 * itself would tie the command to the checkout and to a `deno` on the PATH, and would start from source, which is slower.
 */

import { cpSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import config from "../deno.json" with { type: "json" };
import { posixWord } from "../lib/base/shell.ts";
import { lstatIfPresent } from "../lib/host/file_errors.ts";
import { bundle, BUNDLE_FLAGS } from "./build/bundle.ts";
import { runScript, userPath } from "./build/script.ts";

const OPTIONS = { root: { type: "string" }, force: { type: "boolean" } } as const;
const MARK = "Written by plumb's install task";
const IS_WINDOWS = Deno.build.os === "windows";

/** The folder that `deno install --global` would use. */
function binFolder(root = Deno.env.get("DENO_INSTALL_ROOT") || undefined): string {
  const home = Deno.env.get(IS_WINDOWS ? "USERPROFILE" : "HOME");
  const chosen = root ?? (home && join(home, ".deno"));
  if (!chosen) throw new Error("No folder to install into; name one with --root");
  const path = userPath(chosen);
  return basename(path) === "bin" ? path : join(path, "bin");
}

function shellScript(app: string): string {
  // The launcher revokes "/" and keeps its own folder. Deno's flags cannot name a path that holds a comma.
  const read = app.includes(",") || IS_WINDOWS ? "--allow-read" : `--allow-read=/,${app}`;
  return [
    "#!/bin/sh",
    `# ${MARK}. An upgrade of Deno may move it.`,
    `deno=${posixWord(Deno.execPath())}`,
    '[ -x "$deno" ] || deno=deno',
    "export DENO_NO_PACKAGE_JSON=1 DENO_NO_UPDATE_CHECK=1",
    `exec "$deno" run --quiet ${[...BUNDLE_FLAGS, read, join(app, "main.js")].map(posixWord).join(" ")} "$@"\n`,
  ].join("\n");
}

function batchScript(): string {
  return [
    "@echo off",
    `rem ${MARK}`,
    "setlocal",
    `set "deno=${Deno.execPath().replaceAll("%", "%%")}"`,
    'if not exist "%deno%" set "deno=deno"',
    "set DENO_NO_PACKAGE_JSON=1",
    "set DENO_NO_UPDATE_CHECK=1",
    `"%deno%" run --quiet ${BUNDLE_FLAGS.join(" ")} --allow-read "%~dp0.plumb\\main.js" %*\r\n`,
  ].join("\r\n");
}

function isOurs(script: string): boolean {
  const info = lstatIfPresent(script);
  return !info || info.isFile && info.size < 64 * 1024 && Deno.readTextFileSync(script).includes(MARK);
}

await runScript(async (stage) => {
  const { root, force } = parseArgs({ args: Deno.args, options: OPTIONS }).values;
  const bin = binFolder(root);
  Deno.mkdirSync(bin, { recursive: true });
  const app = join(Deno.realPathSync(bin), ".plumb");
  const scripts = {
    [join(bin, "plumb")]: shellScript(app),
    ...IS_WINDOWS && { [join(bin, "plumb.cmd")]: batchScript() },
  };
  const isForeignFolder = lstatIfPresent(app) && !lstatIfPresent(join(app, "main.js"));
  const foreign = Object.keys(scripts).find((script) => !isOurs(script)) ?? (isForeignFolder && app);
  if (foreign && !force) throw new Error(`${JSON.stringify(foreign)} is not from this task; add --force to replace it`);

  // The earlier installation works until the new one is whole.
  await bundle(join(stage, "app"));
  const partial = Deno.makeTempDirSync({ dir: bin, prefix: ".plumb-" });
  try {
    cpSync(join(stage, "app"), join(partial, "app"), { recursive: true });
    if (lstatIfPresent(app)) Deno.renameSync(app, join(partial, "earlier"));
    Deno.renameSync(join(partial, "app"), app);
    for (const [script, text] of Object.entries(scripts)) {
      Deno.writeTextFileSync(join(partial, "script"), text, { mode: 0o755 });
      Deno.renameSync(join(partial, "script"), script);
    }
  } finally {
    Deno.removeSync(partial, { recursive: true });
  }

  const isOnPath = Deno.env.get("PATH")?.split(delimiter).some((folder) => resolve(folder) === bin);
  const advice = IS_WINDOWS ? "" : `: export PATH=${posixWord(bin)}:"$PATH"`;
  return `Installed plumb ${config.version} in ${bin}.${isOnPath ? "" : `\nAdd that folder to your PATH${advice}`}`;
});
