import { powerShellWord } from "../../../lib/base/shell.ts";
import type { Menu, MenuItem, Offer } from "./menu.ts";

/** Where the script offers nothing, PowerShell completes paths. */
export function write({ flags, commands }: Menu): string[] {
  const first = [...commands.map(({ name }) => name), ...flags.map(({ flag }) => `--${flag}`)];
  return [
    "Register-ArgumentCompleter -Native -CommandName plumb -ScriptBlock {",
    "  param($word, $line, $cursor)",
    '  $words = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })',
    `  $offer = if ($words.Count -lt 2) { ${listOf(first)} } else {`,
    "    switch -CaseSensitive ($words[1]) {",
    ...commands.flatMap(branch).map((line) => `      ${line}`),
    "    }",
    "  }",
    "  $offer | Where-Object { $_ -and $_.StartsWith($word) }",
    "}",
  ];
}

function branch({ name, flags, argument }: MenuItem): string[] {
  const names = listOf(flags.map(({ flag }) => `--${flag}`));
  return [
    `'${name}' { switch -CaseSensitive ($words[-1]) {`,
    ...flags.flatMap(({ spellings, offer }) =>
      offer ? spellings.map((flag) => `  '${flag}' { ${listOf(offer)} }`) : []
    ),
    `  default { if ($word.StartsWith('-')) { ${names} } else { ${listOf(argument)} } }`,
    "} }",
  ];
}

function listOf(offer: Offer): string {
  return `@(${typeof offer === "string" ? "" : offer.map(powerShellWord).join(", ")})`;
}
