/** How well a name fits what a user typed. */

/** The words of a name in any style of casing: `parseHTTPHeader` and `parse_http_header` have the same. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu) ?? []).map((word) => word.toLowerCase());
}

/** A name, prepared to be compared many times. */
export interface Spelling {
  text: string;
  words: readonly string[];
  /** The words run together. */
  letters: string;
}

export function spellingOf(text: string): Spelling {
  const words = wordsOf(text);
  return { text, words, letters: words.join("") || text };
}

/** From 100 for the very name down to 20 for a near miss, and 0 for no likeness. */
export function likeness(query: Spelling, name: Spelling): number {
  if (name.letters === query.letters) return name.text === query.text ? 100 : 92;
  // Among names that match in the same way, the one with the least left over fits best.
  const share = 9 * query.letters.length / name.letters.length;
  if (name.letters.startsWith(query.letters)) return 70 + share;
  const isInside = name.letters.includes(query.letters);
  if (isInside || query.words.length > 1) {
    if (query.words.every((word) => name.words.some((own) => own.startsWith(word)))) return 60 + Math.min(share, 9);
  }
  if (isInside) return 45 + share;
  if (abbreviates(query.letters, name.words)) return 35 + share;
  return likenessByTypos(query.letters, name.letters, 55);
}

/** `best`, less a part for each typo; 0 where there are more than a query of that length may have. */
export function likenessByTypos(query: string, name: string, best: number): number {
  const typos = editDistance(query, name, query.length < 8 ? 1 : 2);
  return typos === undefined || query.length < 3 ? 0 : best - 12 * typos;
}

/** Whether `letters` is made of the beginnings of the words, in turn: `gcu` or `getcurus` for `get_current_user`. */
function abbreviates(letters: string, words: readonly string[]): boolean {
  if (letters.length < 3 || words.length < 2 || letters[0] !== words[0][0]) return false;
  let reached = [0];
  for (const word of words) {
    const next = new Set<number>();
    for (const start of reached) {
      for (let n = 0; n < word.length && letters[start + n] === word[n]; n++) next.add(start + n + 1);
    }
    if (next.has(letters.length)) return true;
    reached = [...next];
  }
  return false;
}

/** The insertions, deletions, changes and swaps between two texts; undefined when there are more than `most`. */
function editDistance(a: string, b: string, most: number): number | undefined {
  if (Math.abs(a.length - b.length) > most) return undefined;
  let before: number[] = [], above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], before[j - 2] + 1);
      }
    }
    if (row.every((distance) => distance > most)) return undefined;
    [before, above] = [above, row];
  }
  return above[b.length] <= most ? above[b.length] : undefined;
}
