/**
 * The one glob matcher, fit for patterns that a stranger wrote. Glob libraries build regular expressions that backtrack,
 * so `*a*a*a*a*b` holds them for minutes on a long name. Here a name costs at most its length times that of the globs.
 */

import { expandBraces } from "./braces.ts";
import { type NameTest, nameTest, setAt } from "./name.ts";

/** A glob without braces, cut at its slashes. */
export type Segments = readonly string[];

/** Where a path may stand in the row of all globs, in ascending order. */
type State = number[];

export const ANY_DEPTH = "**";

/** Whether any of the globs matches a whole path. Braces are choices, and also stand for themselves. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const alternatives = new Set(globs.flatMap((glob) => [glob, ...expandBraces(glob) ?? []]));
  const find = patternFinder([[...alternatives].map(segmentsOf)]);
  return (path) => find(path) !== undefined;
}

/** Cuts a glob without braces at its slashes, but for one in brackets, as in `[^/]`. */
export function segmentsOf(glob: string): string[] {
  const segments: string[] = [];
  let start = 0, hasSets = true;
  for (let at = 0; at < glob.length; at++) {
    const end = at, isEscaped = glob[at] === "\\";
    if (isEscaped) at++;
    if (glob[at] === "/") {
      segments.push(glob.slice(start, end));
      start = at + 1;
    } else if (glob[at] === "[" && !isEscaped && hasSets) {
      const found = setAt(glob, at + 1);
      if (found) at = found.end - 1;
      else hasSets = false;
    }
  }
  segments.push(glob.slice(start));
  // `src/**` takes in `src` itself, but `src/*/**` is not meant for the files of `src`.
  if (segments.at(-1) === ANY_DEPTH && /(?:^|[^*\\])\*$/.test(segments.at(-2) ?? "")) segments.push("*");
  return segments;
}

/**
 * Gives the index of the first of the `patterns` that matches a whole path. Each is a list of alternatives. The
 * Unicode form of an accent does not count, and brackets also stand for themselves.
 */
export function patternFinder(
  patterns: readonly (readonly Segments[])[],
): (path: string) => number | undefined {
  const composed = (text: string) => !/[\u0300-\uffff]/.test(text) ? text : text.normalize("NFC");
  // All globs stand in one row, each closed by its pattern's index.
  const row = patterns.flatMap((globs, index) =>
    globs.flatMap((segments): (NameTest | typeof ANY_DEPTH | number)[] => [
      ...segments.map((segment) => segment === ANY_DEPTH ? segment : nameTest(composed(segment))),
      index,
    ])
  );
  /** For each place, the pattern that has matched if the path's last name does there. */
  const endings = new Array<number | undefined>(row.length).fill(undefined);
  for (let place = row.length - 2; place >= 0; place--) {
    const next = row[place + 1];
    if (typeof row[place] === "number" || typeof next === "function") continue;
    endings[place] = next === ANY_DEPTH ? endings[place + 1] : next;
  }

  const reach = (state: State, place: number) => {
    if (place <= (state.at(-1) ?? -1)) return;
    do state.push(place); while (row[place++] === ANY_DEPTH);
  };
  const advance = (state: State, name: string) => {
    const next: State = [];
    for (const place of state) {
      const step = row[place];
      if (step === ANY_DEPTH) reach(next, place);
      else if (typeof step === "function" && step(name)) reach(next, place + 1);
    }
    return next;
  };
  const start: State = [];
  for (const place of row.keys()) if (place === 0 || typeof row[place - 1] === "number") reach(start, place);

  // Paths come folder by folder, so the states along the last one serve the next.
  const trail = [{ prefix: "", state: start }];
  return (path) => {
    while (path.slice(0, trail[trail.length - 1].prefix.length) !== trail[trail.length - 1].prefix) trail.pop();
    let { prefix, state } = trail[trail.length - 1];
    for (let slash; state.length > 0 && (slash = path.indexOf("/", prefix.length)) >= 0;) {
      state = advance(state, composed(path.slice(prefix.length, slash)));
      prefix = path.slice(0, slash + 1);
      trail.push({ prefix, state });
    }
    if (state.length === 0) return undefined;
    const name = composed(path.slice(prefix.length));
    for (const place of state) {
      const step = row[place];
      if (endings[place] !== undefined && (typeof step !== "function" || step(name))) return endings[place];
    }
  };
}
