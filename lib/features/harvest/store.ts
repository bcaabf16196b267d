/** Writes the manifest and the objective, over nothing but earlier ones. */

import { InputError } from "../../base/errors.ts";
import type { OutputFolder } from "../../base/ports.ts";
import { decodeText } from "../../text/decode.ts";
import type { Manifest } from "./input.ts";
import { objectivePage, PAGE_MARK } from "./objective_page.ts";
import type { Curation } from "./reports.ts";

const MANIFEST = "manifest.json", PAGE = "objective.md", RECORD = "objective.json";
const GENERATOR = "plumb harvest";
/** How each file starts when it is plumb's. */
const OWN_STARTS: Record<string, RegExp> = {
  [MANIFEST]: /^\{\s*"schema_version": "\d+",\s*"commit_sha": \S+\s*"lanes":/,
  [RECORD]: new RegExp(`^\\{\\s*"schema_version": "\\d+",\\s*"generator": "${GENERATOR}"`),
  [PAGE]: new RegExp(`^${PAGE_MARK}`),
};

export interface Stored {
  written: string[];
  removed: string[];
}

/** Stores a harvest. An earlier objective that no longer stands is removed. */
export function store(output: OutputFolder, curation: Curation, gathered?: Manifest): Stored {
  const { objective } = curation;
  const files = new Map<string, string | null>([
    ...gathered ? [[MANIFEST, json(gathered)] as const] : [],
    [PAGE, objective && objectivePage(objective, curation)],
    [RECORD, objective && json({ schema_version: "1", generator: GENERATOR, ...curation })],
  ]);
  const isOwn = (name: string) =>
    output.stat(name)?.kind === "file" && OWN_STARTS[name].test(decodeText(output.read(name)));
  const written = [...files.keys()].filter((name) => files.get(name) !== null);
  const foreign = written.find((name) => output.stat(name) && !isOwn(name));
  if (foreign) {
    const path = JSON.stringify(`${output.label}/${foreign}`);
    throw new InputError(`${path} was not written by plumb; move it, or choose another output folder with -o`);
  }
  const removed = [...files.keys()].filter((name) => files.get(name) === null && isOwn(name));
  for (const name of written) output.write(name, files.get(name)!);
  for (const name of removed) output.remove(name);
  const labelled = (name: string) => `${output.label}/${name}`;
  return { written: written.map(labelled), removed: removed.map(labelled) };
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
