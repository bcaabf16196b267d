/** Finds the stretches of a template that stand between delimiters. */

/** By offsets. The part between the delimiters is `code`, which starts at `from`. */
export interface Stretch {
  opener: string;
  start: number;
  end: number;
  from: number;
  code: string;
}

/**
 * `opening` is a global pattern, and `closerOf` gives the end for each match, or nothing to pass it over. An opener that
 * is never closed is text, and is searched for only once.
 */
export function* stretchesIn(
  source: string,
  opening: RegExp,
  closerOf: (opener: string) => string | undefined,
): Generator<Stretch> {
  const pattern = new RegExp(opening), unclosed = new Set<string>();
  for (let match; (match = pattern.exec(source));) {
    const [opener] = match, closer = closerOf(opener), from = pattern.lastIndex;
    if (closer === undefined || unclosed.has(closer)) continue;
    const to = source.indexOf(closer, from);
    if (to === -1) unclosed.add(closer);
    else {
      pattern.lastIndex = to + closer.length;
      yield { opener, start: match.index, end: pattern.lastIndex, from, code: source.slice(from, to) };
    }
  }
}
