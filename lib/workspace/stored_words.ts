/** Looks a word up in the rows of loose words. */

import { hashesIn, hashOfWord, type Occurrence, occurrencesIn } from "../facts/words/format.ts";
import type { LooseWord } from "../link/graph.ts";
import { KeyIndex, positionOf, unpackKeys } from "../store/key_set.ts";

export class StoredWords {
  readonly #index: KeyIndex<string>;

  constructor(paths: Iterable<string>, private readonly rows: ReadonlyMap<string, Uint8Array>) {
    const indexed = Iterator.from(paths).filter((path) => rows.get(path)!.length > 0);
    this.#index = new KeyIndex(indexed.map((path) => [path, hashesIn(rows.get(path)!)]));
  }

  named(word: string): LooseWord[] {
    return this.#index.itemsWith(hashOfWord(word))
      .flatMap((path) => occurrencesOf(word, this.rows.get(path)!).map((it) => ({ path, ...it })));
  }
}

/** Where a word stands in the file that has this row. */
export function occurrencesOf(word: string, row: Uint8Array): Occurrence[] {
  const position = row.length === 0 ? -1 : positionOf(unpackKeys(hashesIn(row)), hashOfWord(word));
  return position === -1 ? [] : occurrencesIn(row, position);
}
