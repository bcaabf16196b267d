/** Where dossiers are kept. A file is replaced only when it is plumb's own, and on the same seed. */

import { InputError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { isDeviceName } from "../../base/paths.ts";
import type { NamedFolder, OutputFolder } from "../../base/ports.ts";
import { type Dossier, DOSSIER_VERSION, formatDossier } from "./document.ts";
import { dossierAt, GENERATOR, textOf } from "./stored.ts";
import type { Entity } from "./types.ts";

/** Where one dossier's files go. */
export interface Destination {
  slug: string;
  json: string;
  markdown: string;
  trajectory: string;
}

/** Ends the Markdown, and tells it from a file of the user's. */
export const MARKDOWN_MARK = "<!-- Written by plumb dossier. A rerun replaces this file. -->";

const TRAJECTORY_MARK = /^\{"step":1,"event":"start","task":"dossier:/;
const LONGEST_SLUG = 60;

/**
 * Chooses the files for a dossier on `seed`: in a folder named by its slug, or with `isFlat` in `output` itself. Throws
 * an `InputError` if one of them is there already and is not plumb's.
 */
export function destinationFor(seed: Entity, output: NamedFolder, isFlat: boolean): Destination {
  const at = (slug: string): Destination => {
    const [json, markdown, trajectory] = [`${slug}.json`, `${slug}.md`, "trajectory.jsonl"]
      .map((name) => isFlat ? name : `${slug}/${name}`);
    return { slug, json, markdown, trajectory };
  };
  const usual = at(slugOf(seed));
  const holder = dossierAt(output, usual.json)?.dossier.nodes[0];
  const isTaken = holder && (holder.type !== seed.type || holder.id !== seed.name);
  const destination = isTaken ? at(`${usual.slug}-${digestOf(seed)}`) : usual;

  const check = (path: string, isOwn: (text: string) => boolean) => {
    if (!output.stat(path) || isOwn(textOf(output, path))) return;
    const name = JSON.stringify(`${output.label}/${path}`);
    throw new InputError(`${name} is not a file that this plumb wrote; move it, or choose another folder with -o`);
  };
  check(
    destination.json,
    (text) => GENERATOR.test(text) && Number(/"version":\s*(\d+)/.exec(text)?.[1]) <= DOSSIER_VERSION,
  );
  check(destination.markdown, (text) => text.includes(MARKDOWN_MARK));
  check(destination.trajectory, (text) => TRAJECTORY_MARK.test(text));
  return destination;
}

/** Writes the three files, and names them for the user. */
export function save(
  output: OutputFolder,
  to: Destination,
  dossier: Dossier,
  markdown: string,
  steps: object[],
): string[] {
  output.write(to.json, formatDossier(dossier));
  output.write(to.markdown, markdown);
  output.write(to.trajectory, steps.map((step, i) => `${JSON.stringify({ step: i + 1, ...step })}\n`).join(""));
  return [to.markdown, to.json, to.trajectory].map((path) => `${output.label}/${path}`);
}

/** The seed's name as one harmless path segment. */
export function slugOf(seed: Entity): string {
  const words = seed.name.replace(/^https?:\/\//, "").normalize("NFC").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ??
    [];
  const characters = [...words.join("-")];
  const slug = characters.slice(-LONGEST_SLUG).join("").replace(/^-/, "");
  const isWhole = slug !== "" && characters.length <= LONGEST_SLUG && !isDeviceName(slug);
  return isWhole ? slug : `${slug || seed.type}-${digestOf(seed)}`;
}

function digestOf({ type, name }: Entity): string {
  return sha256(`${type} ${name}`).slice(0, 8);
}
