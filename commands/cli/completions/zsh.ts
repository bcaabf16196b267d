import { posixWord } from "../../../lib/base/shell.ts";
import type { Flag, Menu, MenuItem, Offer } from "./menu.ts";

/** Works as a file in `fpath`, and when it is sourced after `compinit`. */
export function write({ flags, commands }: Menu): string[] {
  return [
    "#compdef plumb",
    "_plumb() {",
    "  local curcontext=$curcontext state state_descr line",
    "  local -A opt_args",
    "  local -a subcommands=(",
    ...commands.map(({ name, summary }) => `    ${posixWord(`${name}:${summary}`)}`),
    "  )",
    `  _arguments -C ${flags.flatMap(specsOf).map(posixWord).join(" ")} '1: :->command' '*:: :->rest' && return`,
    "  case $state:$words[1] in",
    "    command:*) _describe command subcommands ;;",
    ...commands.flatMap(branch).map((line) => `    ${line}`),
    "  esac",
    "}",
    'if [[ $funcstack[1] == _plumb ]]; then _plumb "$@"; else compdef _plumb plumb; fi',
  ];
}

function branch({ name, flags, argument }: MenuItem): string[] {
  return [
    `rest:${name}) _arguments -s -S \\`,
    ...flags.flatMap(specsOf).map((spec) => `  ${posixWord(spec)} \\`),
    `  ${posixWord(`*:argument:${actionOf(argument)}`)} ;;`,
  ];
}

function specsOf({ spellings, description, isRepeatable, value = "", offer }: Flag): string[] {
  const escaped = (text: string) => text.replace(/[\\[\]:]/g, "\\$&");
  const repetition = isRepeatable ? "*" : `(${spellings.join(" ")})`;
  return spellings.map((spelling) => {
    if (!offer) return `${repetition}${spelling}[${escaped(description)}]`;
    const joint = spelling.startsWith("--") ? "=" : "+";
    return `${repetition}${spelling}${joint}[${escaped(description)}]:${escaped(value)}:${actionOf(offer)}`;
  });
}

function actionOf(offer: Offer): string {
  if (typeof offer === "string") return offer === "folders" ? "_files -/" : "_files";
  return `(${offer.join(" ")})`;
}
