import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { lstatIfPresent } from "../../../lib/host/file_errors.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { COMMANDS } from "../../table.ts";
import { completionScript, type Shell } from "./mod.ts";

const CASES = {
  "plumb cal": "callees callers",
  "plumb --ver": "--version",
  "plumb help disc": "discover",
  "plumb completions f": "fish",
  "plumb dissect --che": "--check",
  "plumb dissect -q --tier ": "1 2 3",
  "plumb find show --li": "--limit",
  "plumb graph --format g": "graphml",
  "plumb graph --level ": "file module symbol",
};

/** Programs that load `script` and print, for each line of `lines`, one line of what Tab offers. */
const DRIVERS: Record<Shell, { program: string[]; text: string }> = {
  bash: {
    program: ["bash"],
    text: `source ./script
      while IFS= read -r line; do
        read -ra COMP_WORDS <<< "$line"; [[ $line == *' ' ]] && COMP_WORDS+=('')
        COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _plumb; echo "\${COMPREPLY[*]}"
      done < lines`,
  },
  // zsh completes only at a terminal, so this one types into another and has it log what it offers or inserts.
  zsh: {
    program: ["zsh", "-f"],
    text: `print -r 'autoload -U compinit; compinit -u -D; source ./script
        compadd() { [[ $* == *-[ADO]\\ * ]] || { local -a m; builtin compadd -O m "$@"; found+=($m) }; builtin compadd "$@" }
        try() {
          found=(); zle complete-word; found=(\${(u)found}); (( $#found == 1 )) && found=(\${\${(Az)BUFFER}[-1]%=})
          print -r -- $found >> log; BUFFER=
        }
        zle -N try; bindkey "^I" try' > setup
      zmodload zsh/zpty; zpty inner zsh -f -i; zpty -w inner 'source ./setup; echo set""up'
      zpty -r inner out '*setup*setup*'
      while IFS= read -r line; do zpty -wn inner "$line"$'\\t'; done < lines
      zpty -w inner exit; zpty -r inner > /dev/null; cat log`,
  },
  fish: {
    program: ["fish", "--no-config"],
    text: `source ./script; while read line; echo (complete -C $line | cut -f1); end < lines`,
  },
  powershell: {
    program: ["pwsh", "-NoProfile", "-File"],
    text: `Get-Content -Raw script | Invoke-Expression
      Get-Content lines | ForEach-Object { (TabExpansion2 $_ $_.Length).CompletionMatches.CompletionText -join ' ' }`,
  },
};

for (const [shell, { program: [name, ...flags], text }] of Object.entries(DRIVERS)) {
  const ignore = !Deno.env.get("PATH")!.split(delimiter).some((folder) => lstatIfPresent(join(folder, name)));
  Deno.test(`${shell} completes commands, flags and values`, { ignore }, async () => {
    const script = await completionScript(shell as Shell, COMMANDS);
    const lines = Object.keys(CASES).join("\n") + "\n";
    using scratch = new Scratch({ script: script.join("\n") + "\n", lines, "driver.ps1": text });
    const offers = scratch.run("", name, ...flags, "driver.ps1").split("\n");
    assert.deepEqual(offers.map((offer) => offer.split(" ").sort().join(" ")), Object.values(CASES));
  });
}
