/** How far evaluations may nest, over all memos. Code that needs more is a chain of thousands of aliases. */
const DEEPEST_NESTING = 200;
let nesting = 0;

/** Remembers results, and answers a question that leads back to itself with `onCycle` instead of looping. */
export class Memo<Key, Result> {
  readonly #known = new Map<Key, Result>();
  /** The questions being answered. They are few, and a map is slow to add to and take from. */
  readonly #open: Key[] = [];

  constructor(private readonly onCycle: Result) {}

  /** Computes the result for `key` once. */
  remember(key: Key, compute: () => Result): Result {
    const known = this.#known.get(key);
    if (known !== undefined || (this.onCycle === undefined && this.#known.has(key))) return known as Result;
    if (this.#isBarred(key)) return this.onCycle;
    const result = this.enter(key, compute);
    this.#known.set(key, result);
    return result;
  }

  /** Computes anew each time, for results that depend on more than `key`. */
  enter(key: Key, compute: () => Result): Result {
    if (this.#isBarred(key)) return this.onCycle;
    this.#open.push(key);
    nesting++;
    try {
      return compute();
    } finally {
      nesting--;
      this.#open.pop();
    }
  }

  #isBarred(key: Key): boolean {
    return nesting >= DEEPEST_NESTING || this.#open.includes(key);
  }
}
