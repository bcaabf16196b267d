import { z } from "zod";
import type { Command } from "../command.ts";
import { outputFlags } from "../options.ts";

/** One field of a command's options as the command line shows it. */
export interface Parameter {
  key: string;
  /** The key in kebab case, without the leading dashes. */
  flag: string;
  /** From the field's JSON Schema. */
  type?: string;
  default?: unknown;
  /** From the field's `meta`. */
  description: string;
  positional?: boolean;
  /** A list that also takes the arguments after its flag. */
  variadic?: boolean;
  short?: string;
  /** What stands for its value in the help, such as `DIR`. */
  value?: string;
}

/** A command's own parameters, then those that all commands have. */
export function parametersOf(command: Command): Parameter[] {
  const { properties = {} } = z.toJSONSchema(command.options.extend(outputFlags.shape), { io: "input" });
  return Object.entries(properties).map(([key, schema]) => ({
    ...schema as Omit<Parameter, "key" | "flag">,
    key,
    flag: key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
  }));
}
