/** Environment variables, commands and data models in the graph's JSON. */

import type { CliCommand, CliFlag } from "../../analyses/commands/types.ts";
import type { DataModel, ModelField } from "../../analyses/models/types.ts";
import type { EnvVariable } from "../../analyses/settings/types.ts";
import { type Cite, formatRange } from "../../base/cite.ts";
import type { EnvPlace } from "../../facts/environment/types.ts";

type Ranged<T> = Omit<T, "cite"> & { cite: string };

export interface EnvRecord extends Ranged<Pick<EnvVariable, "name" | "required" | "default">> {
  sample: boolean;
  places: Ranged<EnvPlace>[];
}

export interface CommandRecord extends Ranged<Pick<CliCommand, "name" | "framework" | "help">> {
  handler: string | null;
  flags: Ranged<CliFlag>[];
}

export interface ModelRecord extends Ranged<Pick<DataModel, "name" | "framework" | "table">> {
  symbol: string | null;
  fields: (Ranged<Omit<ModelField, "primaryKey">> & { primary_key?: true })[];
}

function withRange<T extends { cite: Cite }>({ cite, ...rest }: T): Ranged<T> {
  return { ...rest, cite: formatRange(cite) };
}

/** The JSON form of a variable. */
export function envRecord({ name, required, default: fallback, isSample, cite, places }: EnvVariable): EnvRecord {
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
export function commandRecord({ name, framework, help, handler, cite, flags }: CliCommand): CommandRecord {
  return { name, framework, help, handler: handler?.id ?? null, cite: formatRange(cite), flags: flags.map(withRange) };
}

/** The JSON form of a model. */
export function modelRecord({ name, framework, table, symbol, cite, fields }: DataModel): ModelRecord {
  const columns = fields.map(({ primaryKey, ...field }) => ({ ...withRange(field), primary_key: primaryKey }));
  return { name, framework, table, symbol: symbol?.id ?? null, cite: formatRange(cite), fields: columns };
}
