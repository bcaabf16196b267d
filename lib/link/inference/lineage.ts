/**
 * Puts the ancestors of a type in the order in which members are looked for. It takes one step for each ancestor and
 * does not recurse, so a chain of any length is followed to its end.
 */

import { Memo } from "../memo.ts";
import type { LinkedSymbol } from "../units.ts";
import { type Instance, NO_VALUES, type Value } from "../values.ts";

interface Ancestor {
  type: Value;
  bases: Ancestor[];
}

export class Lineages {
  /** By the type, or by the instance if that has type arguments or lacks members. */
  readonly #known = new Memo<LinkedSymbol | Instance, readonly Value[]>(NO_VALUES);
  readonly #plainBases = new Map<LinkedSymbol, readonly Value[]>();
  /** The types whose ancestors are being found. The name of a base may be looked up inside one of them. */
  readonly #open = new Set<LinkedSymbol>();

  constructor(private readonly directBases: (instance: Instance) => readonly Value[]) {}

  /** An instance as each type that it is, its own first. */
  of(instance: Instance): readonly Value[] {
    if (this.#open.has(instance.of)) return [instance];
    return this.#known.remember(isPlain(instance) ? instance.of : instance, () => {
      const root = this.#ancestry(instance);
      if (root.bases.length === 0) return [instance];
      return instance.of.definition.bases?.[0]?.relation === "embeds" ? outerFirst(root) : derivedFirst(root);
    });
  }

  /** The graph of a type's ancestors. One that is inherited twice has the type arguments that it is first met with. */
  #ancestry(instance: Instance): Ancestor {
    const met = new Map<LinkedSymbol | Value, Ancestor>();
    const path: { of: LinkedSymbol; found: Ancestor[]; bases: readonly Value[] }[] = [];
    const meet = (type: Value): Ancestor => {
      const key = type.is === "instance" ? type.of : type;
      let ancestor = met.get(key);
      if (ancestor) return ancestor;
      met.set(key, ancestor = { type, bases: [] });
      if (type.is === "instance" && !this.#open.has(type.of)) {
        this.#open.add(type.of);
        path.push({ of: type.of, found: ancestor.bases, bases: this.#basesOf(type) });
      }
      return ancestor;
    };
    const root = meet(instance);
    while (path.length > 0) {
      const { found, bases } = path[path.length - 1];
      if (found.length < bases.length) found.push(meet(bases[found.length]));
      else this.#open.delete(path.pop()!.of);
    }
    return root;
  }

  #basesOf(instance: Instance): readonly Value[] {
    if (!isPlain(instance)) return this.directBases(instance);
    let bases = this.#plainBases.get(instance.of);
    if (!bases) this.#plainBases.set(instance.of, bases = this.directBases(instance));
    return bases;
  }
}

function isPlain({ args, omitted }: Instance): boolean {
  return args.length === 0 && !omitted;
}

/** Depth first, but a shared ancestor comes after all that derive from it. This empties the graph. */
function derivedFirst(root: Ancestor): Value[] {
  const finished: Value[] = [], entered = new Set([root]), path = [root];
  while (path.length > 0) {
    const base = path[path.length - 1].bases.pop();
    if (!base) finished.push(path.pop()!.type);
    else if (!entered.has(base)) {
      entered.add(base);
      path.push(base);
    }
  }
  return finished.reverse();
}

/** All that a type embeds itself comes before what those embed. This empties the graph. */
function outerFirst(root: Ancestor): Value[] {
  const types = new Set([root.type]), pending = [root];
  for (let next; (next = pending.pop());) {
    const bases = next.bases.splice(0);
    for (const { type } of bases) types.add(type);
    for (const base of bases.reverse()) pending.push(base);
  }
  return [...types];
}
