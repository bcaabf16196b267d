/** `plumb completions`. It touches no file, so the launcher answers it without a sandbox. */

import * as z from "zod";
import type { Usage } from "../../command.ts";

const WRITERS = {
  bash: () => import("./bash.ts"),
  zsh: () => import("./zsh.ts"),
  fish: () => import("./fish.ts"),
  powershell: () => import("./powershell.ts"),
};

export type Shell = keyof typeof WRITERS;

const SHELLS = Object.keys(WRITERS) as Shell[];

const options = z.object({
  shell: z.enum(SHELLS, `expected one of ${SHELLS.join(", ")}`)
    .meta({ positional: true, value: "SHELL", description: SHELLS.join(", ") }),
});

export const completionsCommand: Usage<typeof options> = {
  name: "completions",
  summary: "Print a script that completes plumb's commands and options in a shell",
  examples: {
    "bash > ~/.local/share/bash-completion/completions/plumb": "Install for bash",
    "zsh > ~/.zfunc/_plumb": "Install for zsh, with ~/.zfunc in fpath",
    "fish > ~/.config/fish/completions/plumb.fish": "Install for fish",
    "powershell >> $PROFILE": "Install for PowerShell",
  },
  options,
};

/** The lines of the script for `shell`. It holds all that it offers, so pressing Tab starts no process. */
export async function completionScript(shell: Shell, commands: readonly Usage[]): Promise<string[]> {
  const [{ write }, { menuOf }] = await Promise.all([WRITERS[shell](), import("./menu.ts")]);
  return write(menuOf([...commands, completionsCommand]));
}
