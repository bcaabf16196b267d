import { posixWord } from "../../../lib/base/shell.ts";
import type { Flag, Menu, MenuItem, Offer } from "./menu.ts";

const AT_START = "complete -c plumb -n '__plumb_command_is \"\"'";

export function write({ flags, commands }: Menu): string[] {
  return [
    "# Only the first word counts: a later one, as in `plumb find show`, may also be a command's name.",
    "function __plumb_command_is",
    "    set -l words (commandline -opc)",
    '    test "$words[2]" = "$argv[1]"',
    "end",
    "complete -c plumb -e",
    ...flags.map((flag) => `${AT_START} ${flagRule(flag)}`),
    ...commands.map(({ name, summary }) => `${AT_START} -f -a ${name} -d ${posixWord(summary)}`),
    ...commands.flatMap(rulesOf),
  ];
}

function rulesOf({ name, flags, argument }: MenuItem): string[] {
  const rules = [offering(argument), ...flags.map(flagRule)];
  return rules.map((rule) => `complete -c plumb -n '__plumb_command_is ${name}' ${rule}`);
}

function flagRule({ short, flag, description, offer }: Flag): string {
  return `${short ? `-s ${short} ` : ""}-l ${flag} ${offer ? `-r ${offering(offer)} ` : ""}-d ${
    posixWord(description)
  }`;
}

function offering(offer: Offer): string {
  if (offer === "files") return "-F";
  if (offer === "folders") return "-f -a '(__fish_complete_directories)'";
  return offer.length > 0 ? `-f -a '${offer.join(" ")}'` : "-f";
}
