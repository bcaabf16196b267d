/** The paths and globs of `plumb.json`, as people write them. */

import { expandBraces } from "../../base/glob/braces.ts";
import { ANY_DEPTH, type Segments, segmentsOf } from "../../base/glob/mod.ts";

const MOST_ALTERNATIVES = 100;

/** The globs that a pattern stands for. Where `floats`, one with no slash but a final one matches at any depth. */
export function globsOf(pattern: string, floats: boolean): Segments[] {
  const glob = withSlashes(pattern);
  const start = floats && !/\/./.test(glob) ? [ANY_DEPTH] : [];
  return (expandBraces(glob) ?? []).map((one) => [...start, ...segmentsOf(namesIn(one).join("/"))]);
}

/** What is wrong with a pattern, and the remedy. */
export function patternFault(pattern: string): string | undefined {
  const glob = withSlashes(pattern);
  if (glob === "") return "it is empty; give a path or a glob";
  if (glob.startsWith("!")) return `"!" brings nothing back; narrow the other patterns, or write "./!name" for a name`;
  const globs = expandBraces(glob);
  if (!globs || globs.length > MOST_ALTERNATIVES) {
    return `its braces stand for more than ${MOST_ALTERNATIVES} patterns; use a wildcard`;
  }
  if (globs.some((one) => /^(?:[A-Za-z]:\/|\/\/|~\/)/.test(one) || namesIn(one).includes(".."))) {
    return "it leads out of the codebase; give a path from the folder of plumb.json";
  }
  if (globs.some((one) => namesIn(one).length === 0)) return "it is the whole codebase; name a part of it";
}

function withSlashes(pattern: string): string {
  return pattern.trim().normalize("NFC").replaceAll("\\", "/");
}

function namesIn(glob: string): string[] {
  return glob.split("/").filter((segment) => segment !== "" && segment !== ".");
}
