/** What the formats of CI services have in common: scripts, and the images that they run in. */

import type { Cite } from "../../base/cite.ts";
import { joinPath } from "../../base/paths.ts";
import { oneLine } from "../../base/text.ts";
import type { Tree } from "../../text/data/tree.ts";
import { defaultImage } from "../deploy/image.ts";
import { continuedLines } from "../readers/continued_lines.ts";
import type { CiStep, Resource } from "../types.ts";

/** One step for each line of a script, all cited as the script is. A line that only changes folder moves the rest. */
export function stepsOfScript(script: string, cite: Cite, start = ""): CiStep[] {
  let folder = start, heredoc: string | undefined;
  return continuedLines(cite.path, script).flatMap(({ text }) => {
    const command = oneLine(text);
    if (heredoc) {
      if (command === heredoc) heredoc = undefined;
      return [];
    }
    heredoc = /(?<!<)<<-? ?["']?([A-Z_]+)\b/.exec(command)?.[1];
    const target = /^(?:cd|pushd) (\S+)$/.exec(command)?.[1];
    if (target) folder = /^[\w./-]+$/.test(target) && !/^[/-]/.test(target) ? joinPath(folder, target) : target;
    return target || command === "" || command.startsWith("#") ? [] : { command, folder, cite };
  });
}

/** The steps of a script, or of a list of scripts and lists of them. */
export function stepsOf(scripts: Tree, folder?: string): CiStep[] {
  return [scripts, ...scripts.items.flatMap((item) => [item, ...item.items])]
    .flatMap(({ text, cite }) => text ? stepsOfScript(text, cite, folder && joinPath(folder)) : []);
}

/** The image that a job runs in or beside, given as text or under `image` or `name`. */
export function imageOf(system: string, holder: Tree): Resource[] {
  const image = holder.get("image").or(holder.get("name")).or(holder).cited;
  return image ? [{ system, kind: "CI image", image: defaultImage(image.value), cite: image.cite }] : [];
}
