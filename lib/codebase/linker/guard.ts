/** How far evaluations may nest, over all guards. Code that needs more is a chain of thousands of aliases. */
const DEEPEST_NESTING = 200;
let nesting = 0;

/** Remembers results, and answers a question that leads back to itself with `onCycle` instead of looping. */
export class Guard<Key, Result> {
  readonly #known = new Map<Key, Result>();

  constructor(private readonly onCycle: Result) {}

  /** Computes the result for `key` once. */
  remember(key: Key, compute: () => Result): Result {
    if (this.#known.has(key)) return this.#known.get(key) as Result;
    if (nesting >= DEEPEST_NESTING) return this.onCycle;
    const result = this.enter(key, compute);
    this.#known.set(key, result);
    return result;
  }

  /** Computes anew each time, for results that depend on more than `key`. */
  enter(key: Key, compute: () => Result): Result {
    if (this.#known.has(key) || nesting >= DEEPEST_NESTING) return this.onCycle;
    this.#known.set(key, this.onCycle);
    nesting++;
    try {
      return compute();
    } finally {
      nesting--;
      this.#known.delete(key);
    }
  }
}
