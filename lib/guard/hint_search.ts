/**
 * Finds any of many short literals in one pass, in either case. A regular expression of them all slows down with each
 * one that is added; a table of their first three characters does not.
 */

/** Five bits of a character tell the letters apart, whatever their case. */
const BITS = 5, LETTER = (1 << BITS) - 1, TRIPLE = (1 << 3 * BITS) - 1;

/** Hears of a hint at `offset`, and gives the offset from which to search on. */
export type HintVisitor<T> = (value: T, offset: number) => number;

/** The search for these hints, each in lower case and of two or more characters. */
export function hintSearch<T>(
  hints: readonly (readonly [hint: string, value: T])[],
): (text: string, visit: HintVisitor<T>) => void {
  const bucketOf = new Uint16Array(TRIPLE + 1), buckets: (readonly [string, T])[][] = [[]];
  for (const entry of hints) {
    const [first, second, third] = [...entry[0]].map((character) => character.charCodeAt(0) & LETTER);
    for (let last = third ?? 0; last <= (third ?? LETTER); last++) {
      const triple = (first << BITS | second) << BITS | last;
      buckets[bucketOf[triple] ||= buckets.push([]) - 1].push(entry);
    }
  }
  return (text, visit) => {
    for (let offset = nextCandidate(text, 0, bucketOf); offset !== -1;) {
      let next = offset + 1;
      for (const [hint, value] of buckets[bucketOf[tripleAt(text, offset)]]) {
        if (standsAt(text, offset, hint)) next = Math.max(next, visit(value, offset));
      }
      offset = nextCandidate(text, next, bucketOf);
    }
  };
}

function tripleAt(text: string, offset: number): number {
  return ((text.charCodeAt(offset) & LETTER) << BITS | text.charCodeAt(offset + 1) & LETTER) << BITS |
    text.charCodeAt(offset + 2) & LETTER;
}

function nextCandidate(text: string, from: number, bucketOf: Uint16Array): number {
  const { length } = text;
  if (from + 2 >= length) return -1;
  let triple = tripleAt(text, from) >> BITS;
  for (let i = from + 2; i < length; i++) {
    triple = (triple << BITS | text.charCodeAt(i) & LETTER) & TRIPLE;
    if (bucketOf[triple] !== 0) return i - 2;
  }
  return -1;
}

function standsAt(text: string, offset: number, hint: string): boolean {
  if (offset + hint.length > text.length) return false;
  for (let i = 0; i < hint.length; i++) {
    const code = text.charCodeAt(offset + i);
    if ((code >= 65 && code <= 90 ? code + 32 : code) !== hint.charCodeAt(i)) return false;
  }
  return true;
}
