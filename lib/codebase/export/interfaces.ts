/** Environment variables, commands and data models in the graph's JSON. */

import { type Cite, formatRange } from "../../base/cite.ts";
import type { CliCommand } from "../cli/types.ts";
import type { EnvVariable } from "../environment/types.ts";
import type { DataModel } from "../models/types.ts";

function withRange<T extends { cite: Cite }>({ cite, ...rest }: T): Omit<T, "cite"> & { cite: string } {
  return { ...rest, cite: formatRange(cite) };
}

/** The JSON form of a variable. */
export function envRecord({ name, required, default: fallback, isSample, cite, places }: EnvVariable) {
  return {
    name,
    required,
    cite: formatRange(cite),
    default: fallback,
    sample: isSample,
    places: places.map(withRange),
  };
}

/** The JSON form of a command. */
export function commandRecord({ name, framework, help, handler, cite, flags }: CliCommand) {
  return { name, framework, help, handler: handler?.id ?? null, cite: formatRange(cite), flags: flags.map(withRange) };
}

/** The JSON form of a model. */
export function modelRecord({ name, framework, table, symbol, cite, fields }: DataModel) {
  return { name, framework, table, symbol: symbol?.id ?? null, cite: formatRange(cite), fields: fields.map(withRange) };
}
