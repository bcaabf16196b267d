/** Reads the tables of a loaded grammar: tree-sitter's `TSLanguage`, whose layout its ABI fixes. */

import type { Language } from "web-tree-sitter";
import type { Legend, NodeKind } from "./layout.ts";

/** The places of the fields of `TSLanguage`, in bytes. */
const LANGUAGE = {
  productionCount: 28,
  longestProduction: 36,
  fieldSlices: 64,
  fieldEntries: 68,
  symbolMetadata: 72,
  publicSymbols: 76,
  aliases: 84,
};

/** What one rule says of its children, by their position among those that are not extras. */
export interface Production {
  /** The symbol that a child goes by here; 0 for its own. */
  aliases: number[];
  /** Indexes into the legend's `fields`. */
  fields: number[];
}

export class GrammarTables implements Legend {
  readonly kinds: NodeKind[];
  readonly fields: string[][] = [[]];
  readonly productions: Production[];
  readonly #fieldIndexes = new Map([["", 0]]);

  constructor(language: Language, memory: WebAssembly.Memory) {
    const view = new DataView(memory.buffer);
    const address = (language as unknown as [number])[0];
    const word = (place: number) => view.getUint32(address + place, true);
    const short = (table: number, index: number) => view.getUint16(table + 2 * index, true);

    this.kinds = Array.from(language.types, (_, symbol) => ({
      type: language.types[short(word(LANGUAGE.publicSymbols), symbol)] ?? "ERROR",
      isNamed: view.getUint8(word(LANGUAGE.symbolMetadata) + 3 * symbol + 1) !== 0,
    }));
    this.kinds.push({ type: "ERROR", isNamed: true });

    const length = short(address + LANGUAGE.longestProduction, 0);
    this.productions = Array.from({ length: word(LANGUAGE.productionCount) }, (_, id) => {
      const names = Array.from({ length }, (): string[] => []);
      const [first, count] = [0, 1].map((half) =>
        language.fieldCount > 0 ? short(word(LANGUAGE.fieldSlices), 2 * id + half) : 0
      );
      for (let index = first; index < first + count; index++) {
        const entry = word(LANGUAGE.fieldEntries) + 4 * index;
        // An inherited entry only says that a hidden child has the field, which that child's own rule says too.
        if (view.getUint8(entry + 3) === 0) names[view.getUint8(entry + 2)].push(language.fields[short(entry, 0)]!);
      }
      return {
        aliases: names.map((_, child) => id === 0 ? 0 : short(word(LANGUAGE.aliases), id * length + child)),
        fields: names.map((ofChild) => this.#indexOf(ofChild)),
      };
    });
  }

  /** The fields of a node that has `own` in a hidden rule, where that rule has `outer`. */
  joinFields(own: number, outer: number): number {
    if (own === 0 || outer === 0 || own === outer) return own || outer;
    return this.#indexOf([...new Set([...this.fields[own], ...this.fields[outer]])]);
  }

  #indexOf(names: string[]): number {
    const key = names.join();
    if (!this.#fieldIndexes.has(key)) this.#fieldIndexes.set(key, this.fields.push(names) - 1);
    return this.#fieldIndexes.get(key)!;
  }
}
