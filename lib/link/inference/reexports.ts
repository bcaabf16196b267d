/**
 * The namespaces that a file passes on whole, and those that they pass on in turn. They are walked in a loop, once, and
 * only as far as the names that are asked for lead. So a name costs the same however many files stand before its own.
 */

import { MODULE_VALUE } from "../../languages/facts.ts";
import type { Namespace } from "../../languages/linking.ts";
import { ANY } from "../reads.ts";
import type { Unit } from "../units.ts";

export class Reexports {
  /** In the order in which they are searched. */
  readonly #met: Namespace[] = [];
  /** Positions in that list: of the files that export each name, and of what may offer a name without listing it. */
  readonly #exporting = new Map<string, number[]>();
  readonly #unlisted = new Set<number>();
  readonly #walked: Set<Unit>;
  /** A file's imports are read only once the walk goes past it. */
  readonly #pending: (Namespace | Unit)[];

  constructor(private readonly origin: Unit, private readonly passedOnBy: (unit: Unit) => Namespace[]) {
    this.#walked = new Set([origin]);
    this.#pending = [origin];
  }

  /** Those that may offer `name` themselves, the nearest first. */
  *offering(name: string): Generator<Namespace> {
    this.origin.index.reads.add(ANY.export, name);
    const exporting = () => this.#exporting.get(name) ?? [];
    const walkedTo = this.#met.length;
    for (const position of [...exporting(), ...this.#unlisted].sort((a, b) => a - b)) yield this.#met[position];
    for (let position = walkedTo; position < this.#met.length || this.#meetNext(); position++) {
      if (this.#unlisted.has(position) || exporting().includes(position)) yield this.#met[position];
    }
  }

  /** False when there is none left. */
  #meetNext(): boolean {
    for (let next; (next = this.#pending.pop());) {
      if ("files" in next) {
        if (this.#meet(next)) return true;
      } else {
        for (const namespace of this.passedOnBy(next).reverse()) this.#pending.push(namespace);
      }
    }
    return false;
  }

  /** False for a file that has been met before. */
  #meet(namespace: Namespace): boolean {
    const [unit] = this.origin.index.unitsIn(namespace);
    const position = this.#met.length;
    if (unit?.rules.offers !== "exports" || unit.exported(MODULE_VALUE)) {
      this.#unlisted.add(position);
    } else {
      if (this.#walked.has(unit)) return false;
      this.#walked.add(unit);
      this.#pending.push(unit);
      for (const { name } of unit.facts.exports) {
        if (!this.#exporting.get(name)?.push(position)) this.#exporting.set(name, [position]);
      }
    }
    this.#met.push(namespace);
    return true;
  }
}
