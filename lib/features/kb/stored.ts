/** What the readers of the committed YAML files share. */

import { load, YAMLException } from "js-yaml";
import { InputError } from "../../base/errors.ts";

/** A file in a format that this release does not know is an `InputError`, so that it is never overwritten. */
export function refuseIfNewer(path: string, text: string, known: number): void {
  const version = Number(/^schema_version: *["']?(\d+)/m.exec(text)?.[1]);
  if (version > known) {
    throw new InputError(`${path} has schema_version ${version}, and this plumb reads up to ${known}: upgrade plumb`);
  }
}

/** The value of a YAML document without aliases, or undefined. */
export function parseStored(text: string): unknown {
  try {
    return load(text, { maxAliases: 0 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
  }
}
