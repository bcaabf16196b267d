/**
 * Globs for patterns that a stranger wrote. Glob libraries build regular expressions that backtrack, so `*a*a*a*a*b`
 * holds them for minutes on a long name. Here a name costs at most its length times that of the patterns.
 */

/** A glob without braces, cut at its slashes. Its accents are composed, as those of a path are before it is matched. */
export type Segments = readonly string[];

const ANY_DEPTH = "**";
const INNERMOST_CHOICE = /\{([^{},]*,[^{}]*)\}/;
const TOKEN = /\[[!^]?[^\]]+\]|./gsu;

/** The globs that `{a,b}` stands for, or undefined when there are more than `most`. */
export function expandBraces(glob: string, most: number): string[] | undefined {
  const globs = [glob];
  for (let index = 0; index < globs.length;) {
    const text = globs[index], choice = INNERMOST_CHOICE.exec(text);
    if (!choice) index++;
    else {
      const [before, after] = [text.slice(0, choice.index), text.slice(choice.index + choice[0].length)];
      globs.splice(index, 1, ...choice[1].split(",").map((option) => before + option + after));
      if (globs.length > most) return undefined;
    }
  }
  return globs;
}

/** Gives the index of the first of the `patterns` that matches a whole path. Each is a list of alternatives. */
export function patternFinder(patterns: readonly Segments[][]): (path: string) => number | undefined {
  // All globs stand in one row, each closed by its pattern's index. A state is the places that a path has reached.
  const row = patterns.flatMap((globs, index) =>
    globs.flatMap((segments) => [...segments.map((it) => it === ANY_DEPTH ? it : nameTest(it)), index])
  );
  const advance = (state: readonly number[], name: string) => {
    const next: number[] = [];
    for (const place of state) {
      const step = row[place];
      if (step === ANY_DEPTH) reach(next, place);
      else if (typeof step === "function" && step(name)) reach(next, place + 1);
    }
    return next;
  };
  const reach = (state: number[], place: number) => {
    if (place <= (state.at(-1) ?? -1)) return;
    do state.push(place); while (row[place++] === ANY_DEPTH);
  };
  const start: number[] = [];
  for (const place of row.keys()) if (place === 0 || typeof row[place - 1] === "number") reach(start, place);

  // Paths come folder by folder, so the states along the last one serve the next.
  const trail: { name: string; state: number[] }[] = [];
  return (path) => {
    let state = start;
    for (const [depth, name] of path.normalize("NFC").split("/").entries()) {
      if (trail[depth]?.name !== name) trail.splice(depth, Infinity, { name, state: advance(state, name) });
      state = trail[depth].state;
    }
    return state.values().map((place) => row[place]).find((step) => typeof step === "number");
  };
}

/** What stands between two stars has a fixed length, so its first match is always the best one. */
function nameTest(segment: string): (name: string) => boolean {
  if (!/[*?[]/.test(segment)) return (name) => name === segment;
  const pieces = segment.match(TOKEN)!.map(sourceOf).join("").split(/\0+/);
  const patterns = pieces.map((piece, index) =>
    new RegExp(index === pieces.length - 1 ? `${piece}$` : piece, index === 0 ? "suy" : "sug")
  );
  return (name) => {
    let offset = 0;
    // The name as typed comes first: the brackets of `app/[id]` are no choice of letters.
    return name === segment || patterns.every((pattern) => {
      pattern.lastIndex = offset;
      const isFound = pattern.test(name);
      offset = pattern.lastIndex;
      return isFound;
    });
  };
}

/** A token as a regular expression. A star is a NUL, which no escaped character holds. */
function sourceOf(token: string): string {
  if (token === "*") return "\0";
  if (token === "?") return ".";
  const [, not, members] = /^\[([!^](?!\]))?(.+)\]$/su.exec(token) ?? [];
  if (members === undefined) return escaped(token);
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gsu)].map(([, from, to = from]) =>
    from.codePointAt(0)! <= to.codePointAt(0)! ? `${escaped(from)}-${escaped(to)}` : ""
  );
  return `[${not ? "^" : ""}${ranges.join("")}]`;
}

function escaped(character: string): string {
  return `\\u{${character.codePointAt(0)!.toString(16)}}`;
}
