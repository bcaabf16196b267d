import type { Command } from "../command.ts";
import { type Parameter, parametersOf } from "./parameters.ts";

type Row = [term: string, meaning: string];

const HELP_ROW: Row = ["-h, --help", "Show this help"];

/** What `plumb --help` prints. */
export function generalHelp(commands: readonly Command[]): string[] {
  return [
    "plumb maps a codebase for coding agents, cites source lines for every claim, and proves that the cites hold.",
    "",
    "Usage: plumb COMMAND [OPTIONS]",
    ...section("Commands", commands.map(({ name, summary }) => [name, summary])),
    ...section("Options", [HELP_ROW, ["-V, --version", "Show the version"]]),
    "",
    `Run "plumb COMMAND --help" for a command's options and examples.`,
    "Exit codes: 0 done; 1 a check failed or the run is incomplete; 2 bad usage or input.",
  ];
}

/** What `plumb COMMAND --help` prints. */
export function commandHelp(command: Command): string[] {
  const parameters = parametersOf(command);
  const positionals = parameters.filter(({ positional }) => positional);
  const flags = parameters.filter(({ positional }) => !positional);
  const usage = positionals.map((parameter) => "default" in parameter ? `[${parameter.value}]` : parameter.value);
  const examples = Object.entries(command.examples);
  return [
    `${command.summary}.`,
    "",
    ["Usage: plumb", command.name, ...usage, "[OPTIONS]"].join(" "),
    ...section("Arguments", positionals.map((parameter) => [`${parameter.value}`, meaningOf(parameter)])),
    ...section("Options", [...flags.map(flagRow), HELP_ROW]),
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
