import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import type { z } from "zod";
import config from "../../deno.json" with { type: "json" };
import { InputError } from "../../lib/base/errors.ts";
import type { Command } from "../command.ts";
import { outputFlags } from "../options.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { type Parameter, parametersOf } from "./parameters.ts";

/** What a command line asks for: some text, such as the help, or a run. */
export type Invocation =
  | { kind: "print"; lines: string[] }
  | { kind: "run"; command: Command; options: Record<string, unknown>; output: z.output<typeof outputFlags> };

/** Reads a command line against the command table. Bad usage is an `InputError`. */
export function parseArguments(commands: readonly Command[], [first, ...rest]: string[]): Invocation {
  if (first === "--version" || first === "-V") return { kind: "print", lines: [`plumb ${config.version}`] };
  if (first === "help" && rest.length > 0) return parseArguments(commands, [rest[0], "--help"]);
  if (first === "--help" || first === "-h" || first === "help") return { kind: "print", lines: generalHelp(commands) };

  const command = commands.find(({ name }) => name === first);
  if (command) return parseCommand(command, rest);
  const cause = first === undefined ? "No command was given" : `${JSON.stringify(first)} is not a command`;
  throw new InputError(`${cause}; start with one of ${commands.map(({ name }) => name).join(", ")}, or --help`);
}

function parseCommand(command: Command, args: string[]): Invocation {
  const misuse = (cause: string) => new InputError(`${cause}; see "plumb ${command.name} --help"`);
  const parameters = parametersOf(command);
  const flags = parameters.filter(({ positional }) => !positional);
  const unfilled = parameters.filter(({ positional }) => positional);

  // Not strict, because the messages of a strict parse run to several lines.
  const { tokens, values } = parseArgs({ args, options: configOf(flags), strict: false, tokens: true });
  if (values.help) return { kind: "print", lines: commandHelp(command) };

  const given: Record<string, unknown> = {};
  let lastFlag: Parameter | undefined;
  for (const token of tokens) {
    if (token.kind === "positional") {
      const parameter = lastFlag?.variadic ? lastFlag : unfilled.shift();
      if (!parameter) throw misuse(`Unexpected argument ${JSON.stringify(token.value)}`);
      given[parameter.key] = typed(parameter, token.value, given[parameter.key]);
    } else if (token.kind === "option") {
      const parameter = lastFlag = flags.find(({ flag }) => flag === token.name);
      if (!parameter) throw misuse(`Unknown option ${JSON.stringify(token.rawName)}`);
      const fault = valueFault(parameter, token);
      if (fault) throw misuse(`${token.rawName} ${fault}`);
      given[parameter.key] = typed(parameter, token.value, given[parameter.key]);
    }
  }

  const parsed = command.options.safeParse(given);
  if (parsed.success) return { kind: "run", command, options: parsed.data, output: outputFlags.parse(given) };
  const { path: [faultyKey], message } = parsed.error.issues[0];
  const { key, flag, positional, value } = parameters.find(({ key }) => key === faultyKey)!;
  const name = positional ? value : `--${flag}`;
  throw misuse(key in given ? `Invalid ${name} ${JSON.stringify(given[key])}: ${message}` : `${name} is required`);
}

function configOf(flags: Parameter[]): ParseArgsOptionsConfig {
  const options: ParseArgsOptionsConfig = { help: { type: "boolean", short: "h" } };
  for (const { flag, type, short } of flags) {
    options[flag] = { type: type === "boolean" ? "boolean" : "string", ...short && { short } };
  }
  return options;
}

function valueFault({ type }: Parameter, token: { value?: string; inlineValue?: boolean }): string | undefined {
  if (type === "boolean") return token.value === undefined ? undefined : "takes no value";
  const tookNextFlag = !token.inlineValue && /^-\D/.test(token.value ?? "");
  if (token.value === undefined || tookNextFlag) return "needs a value";
}

/** Text as the type that the schema wants. Text that does not convert is left for the schema to refuse. */
function typed({ type }: Parameter, text: string | undefined, earlier: unknown): unknown {
  if (text === undefined) return true;
  if (type === "array") return Array.isArray(earlier) ? [...earlier, text] : [text];
  const isNumber = (type === "number" || type === "integer") && /^-?\d+(\.\d+)?$/.test(text);
  return isNumber ? Number(text) : text;
}
