import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import type * as z from "zod";
import config from "../../deno.json" with { type: "json" };
import { InputError } from "../../lib/base/errors.ts";
import type { Command, Usage } from "../command.ts";
import { outputFlags } from "../options.ts";
import { completionsCommand, type Shell } from "./completions/mod.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { HELP, type Parameter, parametersOf, spellingsOf, VERSION } from "./parameters.ts";
import { suggestion } from "./suggestion.ts";

/** What a command line asks for: some text, such as the help; a script for a shell; or a run. */
export type Invocation =
  | { kind: "print"; lines: string[] }
  | { kind: "completions"; shell: Shell }
  | { kind: "run"; command: Command; options: Record<string, unknown>; output: z.output<typeof outputFlags> };

type Given = Record<string, unknown>;

/** Reads a command line against the command table. Bad usage is an `InputError`. */
export function parseArguments(commands: readonly Command[], [first, ...rest]: string[]): Invocation {
  const usages = [...commands, completionsCommand];
  if (spellingsOf(VERSION).includes(first)) return { kind: "print", lines: [`plumb ${config.version}`] };
  if (first === "help" || spellingsOf(HELP).includes(first)) {
    return rest.length > 0 && rest[0] !== "help" && !rest[0].startsWith("-")
      ? parseArguments(commands, [rest[0], "--help"])
      : { kind: "print", lines: generalHelp(usages) };
  }

  const usage = usages.find(({ name }) => name === first);
  if (!usage) throw noCommand(usages.map(({ name }) => name), first, rest);
  const given = readWords(usage, rest);
  if (given.help) return { kind: "print", lines: commandHelp(usage) };
  if (!("run" in usage)) return { kind: "completions", shell: validated(usage, given).shell };
  return { kind: "run", command: usage, options: validated(usage, given), output: outputFlags.parse(given) };
}

function noCommand(names: string[], first: string | undefined, rest: string[]): InputError {
  const list = `start with one of ${names.join(", ")}, or --help`;
  if (first === undefined) return new InputError(`No command was given; ${list}`);
  const cause = `${JSON.stringify(first)} is not a command`;
  const later = first.startsWith("-") && rest.find((word) => names.includes(word));
  if (later) return new InputError(`${cause}; put "${later}" before its options`);
  const hint = suggestion(first, [...names, "--help", "--version"]);
  return new InputError(hint ? `${cause}${hint}; see "plumb --help"` : `${cause}; ${list}`);
}

function misuse({ name }: Usage, cause: string): InputError {
  return new InputError(`${cause}; see "plumb ${name} --help"`);
}

/** The words of a command line by the keys of their parameters. `--help` excuses all others. */
function readWords(usage: Usage, args: string[]): Given {
  const parameters = parametersOf(usage);
  const flags = parameters.filter(({ positional }) => !positional);
  const unfilled = parameters.filter(({ positional }) => positional);

  // Not strict, because the messages of a strict parse run to several lines.
  const { tokens, values } = parseArgs({ args, options: configOf(flags), strict: false, tokens: true });
  const hint = (word: string) =>
    /^(?:-C|--repo)$/.test(word) && parameters.some(isRepo)
      ? "; here the codebase is an argument"
      : suggestion(word.split("=")[0], flags.map(({ flag }) => `--${flag}`));
  const given: Given = {};
  let lastFlag: Parameter | undefined;
  for (const token of tokens) {
    if (token.kind === "option-terminator") continue;
    const word = args[token.index];
    // With one dash, `-json` would be read as `-j son`.
    if (token.kind === "option" && flags.some(({ flag }) => word.split("=")[0] === `-${flag}`)) {
      throw misuse(usage, `Unknown option ${JSON.stringify(word)}${hint(word)}`);
    }
    if (values.help) continue;
    if (token.kind === "positional") {
      const parameter = lastFlag?.variadic ? lastFlag : unfilled.shift();
      if (!parameter) {
        const remedy = flags.some(isRepo) ? "; a codebase is named with -C" : "";
        throw misuse(usage, `Unexpected argument ${JSON.stringify(token.value)}${remedy}`);
      }
      given[parameter.key] = typed(parameter, token.value, given[parameter.key]);
    } else {
      const parameter = lastFlag = flags.find(({ flag }) => flag === token.name);
      if (!parameter) throw misuse(usage, `Unknown option ${JSON.stringify(token.rawName)}${hint(token.rawName)}`);
      const fault = valueFault(parameter, token);
      if (fault) throw misuse(usage, `${token.rawName} ${fault}`);
      given[parameter.key] = typed(parameter, token.value, given[parameter.key]);
    }
  }
  return values.help ? { help: true } : given;
}

function isRepo({ key }: Parameter): boolean {
  return key === "repo";
}

function validated<Schema extends z.ZodObject>(usage: Usage<Schema>, given: Given): z.output<Schema> {
  const parsed = usage.options.safeParse(given);
  if (parsed.success) return parsed.data;
  const { path: [faultyKey], message, code } = parsed.error.issues[0];
  const { key, flag, positional, value, choices = [] } = parametersOf(usage).find(({ key }) => key === faultyKey)!;
  const name = positional ? value : `--${flag}`;
  if (!(key in given)) throw misuse(usage, `${name} is required`);
  const stranger = code === "invalid_value" && `${given[key]}`.split(",").find((word) => !choices.includes(word));
  const hint = stranger ? suggestion(stranger, choices) : "";
  const quoted = [given[key]].flat().map((word) => JSON.stringify(word)).join(", ");
  throw misuse(usage, `Invalid ${name} ${quoted}: ${message}${hint}`);
}

function configOf(flags: Parameter[]): ParseArgsOptionsConfig {
  const options: ParseArgsOptionsConfig = {};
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
