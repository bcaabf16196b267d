/** Sets of 32-bit keys as bytes, which can be searched without being decoded. */

const KEY_BYTES = 4;

export function packKeys(keys: Iterable<number>): Uint8Array {
  return new Uint8Array(Int32Array.from(new Set(keys)).sort().buffer);
}

export function unpackKeys(bytes: Uint8Array): Int32Array {
  const isAligned = bytes.byteOffset % KEY_BYTES === 0;
  const { buffer, byteOffset, length } = isAligned ? bytes : bytes.slice();
  return new Int32Array(buffer, byteOffset, length / KEY_BYTES);
}

/** Where `key` stands among the unpacked keys, or -1. */
export function positionOf(sorted: Int32Array, key: number): number {
  let low = 0, high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key ? low : -1;
}

function holds(sorted: Int32Array, key: number): boolean {
  return positionOf(sorted, key) !== -1;
}

export function holdsAny(bytes: Uint8Array, keys: ReadonlySet<number>): boolean {
  const sorted = unpackKeys(bytes);
  return keys.size < sorted.length
    ? keys.values().some((key) => holds(sorted, key))
    : sorted.some((it) => keys.has(it));
}

/** Searching every set this often costs about as much as turning them inside out. */
const MOST_SEARCHES = 200;

/** Tells which of some items have a key. */
export class KeyIndex<Item> {
  readonly #sets: [Item, Int32Array][];
  #inverted?: Map<number, Item[]>;
  #searches = 0;

  constructor(sets: Iterable<[Item, Uint8Array]>) {
    this.#sets = Array.from(sets, ([item, bytes]) => [item, unpackKeys(bytes)]);
  }

  /** In the order in which they were given. */
  itemsWith(key: number): readonly Item[] {
    if (++this.#searches <= MOST_SEARCHES) return this.#sets.filter((it) => holds(it[1], key)).map(([item]) => item);
    return (this.#inverted ??= this.#invert()).get(key) ?? [];
  }

  #invert(): Map<number, Item[]> {
    const inverted = new Map<number, Item[]>();
    for (const [item, keys] of this.#sets) {
      for (const key of keys) {
        const items = inverted.get(key);
        if (items) items.push(item);
        else inverted.set(key, [item]);
      }
    }
    return inverted;
  }
}
