/** What a shell should offer, in terms that every shell has. */

import type { Usage } from "../../command.ts";
import { HELP, type Parameter, parametersOf, spellingsOf, VERSION } from "../parameters.ts";

/** Paths, some words, or nothing, for a value that only the user knows. */
export type Offer = "folders" | "files" | readonly string[];

export interface Flag extends Pick<Parameter, "short" | "flag" | "description" | "value"> {
  spellings: string[];
  isRepeatable: boolean;
  /** Absent for a flag that takes no value. */
  offer?: Offer;
}

export interface MenuItem {
  name: string;
  summary: string;
  flags: Flag[];
  /** For a word that is neither a flag nor its value. */
  argument: Offer;
}

export interface Menu {
  /** Those that stand in place of a command. */
  flags: Flag[];
  commands: MenuItem[];
}

const PATHS: Record<string, Offer> = {
  DIR: "folders",
  REPO: "folders",
  FILE: "files",
  REPORT: "files",
  SEED: "files",
  TARGET: "files",
};

/** The menu of these commands, and of `plumb help`. */
export function menuOf(commands: readonly Usage[]): Menu {
  const names = commands.map(({ name }) => name);
  const help = { name: "help", summary: "Show a command's options and examples", flags: [], argument: names };
  return { flags: [HELP, VERSION].map(flagOf), commands: [...commands.map(entryOf), help] };
}

function entryOf(usage: Usage): MenuItem {
  const parameters = parametersOf(usage);
  const argument = parameters.find(({ positional, variadic }) => positional || variadic);
  const flags = parameters.filter(({ positional }) => !positional).map(flagOf);
  return { name: usage.name, summary: usage.summary, flags, argument: argument ? offerOf(argument) : [] };
}

function flagOf(parameter: Parameter): Flag {
  const { short, flag, description, value, type } = parameter;
  const offer = type === "boolean" ? undefined : offerOf(parameter);
  return { short, flag, description, value, spellings: spellingsOf(parameter), isRepeatable: type === "array", offer };
}

function offerOf({ choices, value = "" }: Parameter): Offer {
  return choices ?? PATHS[value.replace("...", "")] ?? [];
}
