/** The paths and globs of `plumb.json`, as people write them. */

import { expandBraces, type Segments } from "./glob.ts";

const MOST_ALTERNATIVES = 100;

/** The globs that a pattern stands for. Where `floats`, one with no slash but a final one matches at any depth. */
export function globsOf(pattern: string, floats: boolean): Segments[] {
  const glob = withSlashes(pattern);
  const start = floats && !/\/./.test(glob) ? ["**"] : [];
  return (expandBraces(glob, MOST_ALTERNATIVES) ?? []).map((one) => [...start, ...segmentsOf(one)]);
}

/** What is wrong with a pattern, and the remedy. */
export function patternFault(pattern: string): string | undefined {
  const glob = withSlashes(pattern);
  if (glob === "") return "it is empty; give a path or a glob";
  if (glob.startsWith("!")) return `"!" brings nothing back; narrow the other patterns, or write "./!name" for a name`;
  const globs = expandBraces(glob, MOST_ALTERNATIVES);
  if (!globs) return `its braces stand for more than ${MOST_ALTERNATIVES} patterns; use a wildcard`;
  if (globs.some((one) => /^(?:[A-Za-z]:\/|\/\/|~\/)/.test(one) || segmentsOf(one).includes(".."))) {
    return "it leads out of the codebase; give a path from the folder of plumb.json";
  }
  if (globs.some((one) => segmentsOf(one).length === 0)) return "it is the whole codebase; name a part of it";
}

function withSlashes(pattern: string): string {
  return pattern.trim().normalize("NFC").replaceAll("\\", "/");
}

function segmentsOf(glob: string): string[] {
  return glob.split("/").filter((segment) => segment !== "" && segment !== ".");
}
