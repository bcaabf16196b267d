/** The name of the file, at the codebase's root. */
export const CONFIG_PATH = "plumb.json";

/** Why a path that the file excludes is left out. */
export const EXCLUDED_BY_CONFIG = `excluded by ${CONFIG_PATH}`;

/** What each entry of `plumb.json` did. A file counts for the first entry that applies to it. */
export interface ConfigEffects {
  exclude: { pattern: string; files: number }[];
  module_roots: { pattern: string; folders: string[] }[];
  extensions: { extension: string; language: string; files: number }[];
}

/** A `plumb.json` as one snapshot honoured it, in plain data. */
export interface AppliedConfig {
  /** Of the settings, however the file is laid out. */
  digest: string;
  effects: ConfigEffects;
  /** The files that it left out, in order. */
  excluded: string[];
}
