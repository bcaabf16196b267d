import type { Usage } from "../command.ts";
import { HELP, type Parameter, parametersOf, VERSION } from "./parameters.ts";

type Row = [term: string, meaning: string];

/** What `plumb --help` prints. */
export function generalHelp(commands: readonly Usage[]): string[] {
  return [
    "plumb maps a codebase for coding agents, cites source lines for every claim, and proves that the cites hold.",
    "",
    "Usage: plumb COMMAND [OPTIONS]",
    ...section("Commands", commands.map(({ name, summary }) => [name, summary])),
    ...section("Options", [HELP, VERSION].map(flagRow)),
    ...section("Examples", [
      ["plumb dissect", "Map the current folder"],
      ["plumb callers Box.open", "Ask who calls a method"],
      ["plumb verify --help", "See a command's options and examples"],
    ]),
    "",
    "Exit codes: 0 done; 1 a check failed or the run is incomplete; 2 bad usage or input.",
  ];
}

/** What `plumb COMMAND --help` prints. */
export function commandHelp(command: Usage): string[] {
  const parameters = parametersOf(command);
  const positionals = parameters.filter(({ positional }) => positional);
  const flags = parameters.filter(({ positional }) => !positional);
  const usage = [
    ...positionals.map(({ value, required }) => required ? value : `[${value}]`),
    ...flags.filter(({ required }) => required).map(({ flag, value }) => `--${flag} ${value}`),
  ];
  const examples = Object.entries(command.examples);
  return [
    `${command.summary}.`,
    "",
    ["Usage: plumb", command.name, ...usage, "[OPTIONS]"].join(" "),
    ...section("Arguments", positionals.map((parameter) => [`${parameter.value}`, meaningOf(parameter)])),
    ...section("Options", flags.map(flagRow)),
    ...section("Examples", examples.map(([args, effect]) => [`plumb ${command.name} ${args}`.trim(), effect])),
  ];
}

function flagRow(parameter: Parameter): Row {
  const { short, flag, value } = parameter;
  return [`${short ? `-${short},` : "   "} --${flag}${value ? ` ${value}` : ""}`, meaningOf(parameter)];
}

function meaningOf({ description, type, default: fallback }: Parameter): string {
  if (type === "array") return `${description} (may be repeated)`;
  return fallback ? `${description} (default: ${fallback})` : description;
}

function section(title: string, rows: Row[]): string[] {
  if (rows.length === 0) return [];
  const width = Math.max(...rows.map(([term]) => term.length));
  return ["", `${title}:`, ...rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`)];
}
