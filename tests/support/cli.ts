import { join, resolve } from "node:path";
import { CHECKOUT } from "./root.ts";

const named = Deno.env.get("PLUMB_EXECUTABLE");

/** The built plumb that the tests run in place of the source, if `PLUMB_EXECUTABLE` names one. */
export const EXECUTABLE = named ? resolve(CHECKOUT, named) : undefined;

/** The options of a test that needs a POSIX shell, terminal or file name. */
export const POSIX_ONLY = { ignore: Deno.build.os === "windows" };

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

/** A small project in a folder named `shop`. */
export const SHOP = {
  "shop/package.json": `{ "name": "@acme/shop", "main": "src/app.ts" }\n`,
  "shop/src/app.ts": `import { openBox } from "./box.ts";\n\nexport function main(): void {\n  openBox();\n}\n`,
  "shop/src/box.ts": "/** Opens the box. */\nexport function openBox(): void {}\n",
};

/** Starts a program as a user would in `cwd`. `INIT_CWD` is dropped, because `deno task` keeps one that it inherits. */
export function start(
  cwd: string,
  [program, ...args]: string[],
  extra: Record<string, string> = {},
): Deno.ChildProcess {
  const { INIT_CWD: _, ...inherited } = Deno.env.toObject();
  const env = { ...inherited, NO_COLOR: "1", ...extra };
  return new Deno.Command(program, { args, cwd, env, clearEnv: true, stdin: "null", stdout: "piped", stderr: "piped" })
    .spawn();
}

/** Runs a program to its end. */
export async function run(cwd: string, line: string[], env?: Record<string, string>): Promise<Outcome> {
  const { code, stdout, stderr } = await start(cwd, line, env).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** The command line of `plumb ARGS`: the executable under test, or else `deno task plumb`. */
export function plumbLine(...args: string[]): string[] {
  if (EXECUTABLE) return [EXECUTABLE, ...args];
  return [Deno.execPath(), "task", "--quiet", "--config", join(CHECKOUT, "deno.json"), "plumb", ...args];
}

/** Runs `plumb ARGS` in `cwd`. */
export function plumb(cwd: string, ...args: string[]): Promise<Outcome> {
  return run(cwd, plumbLine(...args));
}
