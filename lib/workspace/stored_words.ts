/** Looks a word up in the rows of loose words. */

import { hashesIn, hashOfWord, occurrencesIn } from "../facts/words/format.ts";
import type { LooseWord } from "../link/graph.ts";
import { KeyIndex, positionOf, unpackKeys } from "../store/key_set.ts";

export class StoredWords {
  readonly #index: KeyIndex<string>;

  constructor(paths: Iterable<string>, private readonly rows: ReadonlyMap<string, Uint8Array>) {
    const indexed = Iterator.from(paths).filter((path) => rows.get(path)!.length > 0);
    this.#index = new KeyIndex(indexed.map((path) => [path, hashesIn(rows.get(path)!)]));
  }

  named(word: string): LooseWord[] {
    const hash = hashOfWord(word);
    return this.#index.itemsWith(hash).flatMap((path) => {
      const row = this.rows.get(path)!;
      return occurrencesIn(row, positionOf(unpackKeys(hashesIn(row)), hash)).map((it) => ({ path, ...it }));
    });
  }
}
