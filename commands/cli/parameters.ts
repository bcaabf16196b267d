import * as z from "zod";
import type { Usage } from "../command.ts";
import { outputFlags } from "../options.ts";

/** One field of a command's options as the command line shows it. */
export interface Parameter {
  key: string;
  /** The key in kebab case, without the leading dashes. */
  flag: string;
  /** From the field's JSON Schema. */
  type?: string;
  default?: unknown;
  required?: boolean;
  /** The values that it takes. A field that is no plain enum names them in its `meta`. */
  choices?: readonly string[];
  /** From the field's `meta`. */
  description: string;
  positional?: boolean;
  /** A list that also takes the arguments after its flag. */
  variadic?: boolean;
  short?: string;
  /** What stands for its value in the help, such as `DIR`. The shell completes paths by it. */
  value?: string;
}

export const HELP: Parameter = {
  key: "help",
  flag: "help",
  short: "h",
  type: "boolean",
  description: "Show this help",
};

export const VERSION: Parameter = {
  key: "version",
  flag: "version",
  short: "V",
  type: "boolean",
  description: "Show the version",
};

/** A command's own parameters, then those that all commands with a sandbox have, then `--help`. */
export function parametersOf(usage: Usage): Parameter[] {
  const options = "scope" in usage ? usage.options.extend(outputFlags.shape) : usage.options;
  const { properties = {}, required = [] } = z.toJSONSchema(options, { io: "input" });
  const parameters = Object.entries(properties).map(([key, schema]) => {
    const field = schema as Omit<Parameter, "key" | "flag"> & { enum?: unknown[] };
    const flag = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return { choices: field.enum?.map(String), ...field, key, flag, required: required.includes(key) };
  });
  return [...parameters, HELP];
}

/** The ways to write a flag, the short one first. */
export function spellingsOf({ short, flag }: Parameter): string[] {
  return [...short ? [`-${short}`] : [], `--${flag}`];
}
