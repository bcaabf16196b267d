import { resolveLocations } from "../../lib/host/locations.ts";
import { demand, variable } from "../../lib/host/permissions.ts";
import { type Program, runSandboxed } from "../../lib/host/sandbox.ts";
import { Terminal } from "../../lib/host/terminal.ts";
import { COMMANDS } from "../table.ts";
import { parseArguments } from "./arguments.ts";
import { completionScript } from "./completions/mod.ts";
import { reportFailure } from "./failure.ts";
import type { CommandRequest } from "./worker.ts";

/** Carries out a command line and resolves to the exit code. `buildId` is that of a bundle; a checkout has none. */
export async function launch(args: string[], program: Program, buildId?: string): Promise<number> {
  let terminal = new Terminal({ quiet: false });
  try {
    const invocation = parseArguments(COMMANDS, args);
    if (invocation.kind !== "run") {
      terminal.print(
        invocation.kind === "print" ? invocation.lines : await completionScript(invocation.shell, COMMANDS),
      );
      return 0;
    }
    const { command, options, output } = invocation;
    terminal = new Terminal(output);
    const surroundings = { cwd: userFolder(), warn: (message: string) => terminal.warn(message) };
    const scope = { noCache: output.noCache, ...command.scope(options) };
    if (output.printPermissions) {
      const { narrowFlags, pasteable } = await import("../../lib/host/narrow_flags.ts");
      const flags = await narrowFlags(scope, surroundings, buildId ? undefined : program.folder);
      terminal.print([output.json ? JSON.stringify({ flags }) : pasteable(flags)]);
      return 0;
    }
    demand({ read: [program.folder] });
    const locations = await resolveLocations(scope, surroundings);
    buildId ??= (await import("../../lib/host/build_id.ts")).buildIdOf(program.folder);
    const request: CommandRequest = { name: command.name, options, output, locations, buildId };
    return await runSandboxed(program, locations.scope, request);
  } catch (error) {
    return reportFailure(error, terminal);
  }
}

/** `deno task` moves to plumb's own folder first. Under any other runner `INIT_CWD` is someone else's. */
function userFolder(): string {
  return (variable("PLUMB_TASK") && variable("INIT_CWD")) || Deno.cwd();
}
