import { resolve } from "node:path";
import { messageOf } from "../../lib/base/errors.ts";

/** A path that the user typed. `deno task` has moved to the checkout, and names where the user stands in `INIT_CWD`. */
export function userPath(path: string): string {
  return resolve(Deno.env.get("INIT_CWD") ?? ".", path);
}

/** Runs a script's work with a temporary folder, and prints its report, or its failure without a stack. */
export async function runScript(work: (stage: string) => Promise<string>): Promise<void> {
  const stage = Deno.makeTempDirSync({ prefix: "plumb-build-" });
  try {
    console.log(await work(stage));
  } catch (error) {
    console.error(`error: ${messageOf(error)}`);
    Deno.exitCode = 1;
  } finally {
    Deno.removeSync(stage, { recursive: true });
  }
}
