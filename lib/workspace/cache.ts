/** What features keep in the store. Any of it may be lost at any time, which costs only time. */

import { sha256 } from "../base/hash.ts";
import { fromJsonBytes, joinSections, splitSections, toJsonBytes } from "../base/sections.ts";
import type { Rows, Store } from "../store/store.ts";

const VALUES = "values";

export class Cache {
  constructor(private readonly store: Store) {}

  /** What was kept under `name` with the same `key`, which stands for all that the value was derived from. */
  recall<Value>(name: string, key = ""): Value | undefined {
    const row = this.store.read((rows) => rows.get(VALUES, name));
    const [digest, value] = row ? splitSections(row) : [];
    return digest && fromJsonBytes(digest) === sha256(key) ? fromJsonBytes<Value>(value) : undefined;
  }

  /** Keeps plain data, in place of what `name` held under whatever key. */
  keep(name: string, value: unknown, key = ""): void {
    this.store.offer((rows) => rows.put(VALUES, name, joinSections([toJsonBytes(sha256(key)), toJsonBytes(value)])));
  }

  /** A table of the feature's own, whose rows must show by themselves whether they still hold. */
  recallRows(table: string): Map<string, Uint8Array> {
    return this.store.read((rows) => new Map(rows.all(nameOf(table))));
  }

  /** Makes `wanted` the rows of such a table. One that `recallRows` gave is not written again. */
  keepRows(table: string, wanted: ReadonlyMap<string, Uint8Array>): void {
    const name = nameOf(table);
    const differences = (rows: Rows) => {
      const stored = rows.all(name);
      return [...new Set([...stored.keys(), ...wanted.keys()])].filter((key) => stored.get(key) !== wanted.get(key));
    };
    if (this.store.read(differences).length === 0) return;
    this.store.offer((rows) => {
      for (const key of differences(rows)) {
        if (wanted.has(key)) rows.put(name, key, wanted.get(key)!);
        else rows.delete(name, key);
      }
    });
  }
}

function nameOf(table: string): string {
  return `${VALUES} of ${table}`;
}
