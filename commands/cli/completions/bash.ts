import type { Menu, MenuItem, Offer } from "./menu.ts";

/** Works in bash 3.2, which macOS has, and without the bash-completion package. */
export function write({ flags, commands }: Menu): string[] {
  const first = [...commands.map(({ name }) => name), ...flags.map(({ flag }) => `--${flag}`)];
  return [
    "_plumb() {",
    "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} flags='' offer='' match",
    "  # bash splits --flag=value into three words.",
    "  if [[ $word == = ]]; then word=''; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi",
    `  if ((COMP_CWORD == 1)); then offer='${first.join(" ")}'; else`,
    "    case ${COMP_WORDS[1]} in",
    ...commands.flatMap(branch).map((line) => `      ${line}`),
    "    esac",
    "  fi",
    "  [[ $word == -* && $flags ]] && offer=$flags",
    "  COMPREPLY=()",
    "  case $offer in",
    "    # With no match, bash completes paths itself, and quotes them.",
    "    :folders) compopt -o dirnames 2>/dev/null ;;",
    "    :files) compopt -o default 2>/dev/null ;;",
    '    *) for match in $offer; do [[ $match == "$word"* ]] && COMPREPLY+=("$match"); done ;;',
    "  esac",
    "  return 0",
    "}",
    "if type compopt &>/dev/null; then complete -F _plumb plumb; else complete -o default -F _plumb plumb; fi",
  ];
}

function branch({ name, flags, argument }: MenuItem): string[] {
  return [
    `${name}) case $before in`,
    ...flags.flatMap(({ spellings, offer }) => offer ? [`  ${spellings.join(" | ")}) ${offering(offer)} ;;`] : []),
    `  *) ${offering(argument)} flags='${flags.map(({ flag }) => `--${flag}`).join(" ")}' ;;`,
    "esac ;;",
  ];
}

function offering(offer: Offer): string {
  return `offer='${typeof offer === "string" ? `:${offer}` : offer.join(" ")}'`;
}
