/** Scopes in which several files add to one type or namespace. */

import { memoize, memoizeWeakly } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import type { ExprOf } from "../../languages/expr.ts";
import { isTypeKind } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { ANY } from "../reads.ts";
import type { LinkedSymbol, Unit } from "../units.ts";
import { instanceOf, type Site, type Value } from "../values.ts";
import { NestedScopes } from "./nested.ts";

/** A module that thousands of files reopen is looked up from each of them. */
const sortedParts = memoizeWeakly(mainFirst);

export class OpenTypeScopes extends NestedScopes {
  override readonly hasOpenNamespaces = true;
  /** Whether a second declaration, in another module, adds to the type. If not, it is another type. */
  protected readonly mergesDeclarations: boolean = false;

  constructor(evaluator: Evaluator) {
    super(evaluator, true);
  }

  override atTopLevel(unit: Unit, name: string): Value | undefined {
    const group = this.#topLevel(unit)(name);
    return group.length > 0 ? { is: "symbols", group } : undefined;
  }

  /** The top-level definitions of a name that a file sees, in all their parts. */
  readonly #topLevel = memoize((unit: Unit) =>
    memoize((name: string): readonly LinkedSymbol[] => {
      const { names } = this.evaluator;
      const own = unit.defined(name) ?? [];
      if (own.some(isConfined)) return mainFirst(own);
      const found = new Set(own);
      for (const namespace of unit.rules.ambient?.(unit.path) ?? []) {
        const offered = names.inNamespace(namespace, name);
        const group = offered?.is === "symbols" ? offered.group : [];
        const isHidden = (it: LinkedSymbol) =>
          namespace.showsOnlyPublic && isDeclared(it) && it.visibility !== "public";
        for (const symbol of group) if (!isConfined(symbol) && !isHidden(symbol)) found.add(symbol);
        if (!this.mergesDeclarations && [...found].some(isDeclared)) break;
      }
      return mainFirst([...found]);
    })
  );

  /** All the parts of a type that the file of one of them sees, the main one first. */
  override readonly partsOf = memoize((symbol: LinkedSymbol): readonly LinkedSymbol[] => {
    const { owner, name, unit } = symbol;
    const parts = (owner ? this.evaluator.members.own(owner, name) : this.#topLevel(unit)(name))?.filter(isOpen);
    return parts?.includes(symbol) ? parts : [symbol];
  });

  /** What a file's own module adds to a type from another, whose files do not see that. */
  member(of: Value, { name }: ExprOf<"member">, { unit }: Site): Value | undefined {
    if (this.mergesDeclarations) return undefined;
    const { members } = this.evaluator, held = this.evaluator.content(of);
    const type = held.is === "symbols" ? held.group.find(isOpen) : undefined;
    const self = type ? instanceOf(type) : held;
    if (self.is !== "instance") return undefined;
    const lineage = members.lineage(self), widest = this.#widestPartIn(unit);
    const seen = lineage.map((it) => it.is === "instance" && widest(it.of) ? { ...it, of: widest(it.of)! } : it);
    const isWider = seen.some((it, position) => it !== lineage[position]);
    const hasOwn = () => members.find(lineage, name, self, type !== undefined) !== undefined;
    return isWider && !hasOwn() ? members.find(seen, name, self, type !== undefined) : undefined;
  }

  /** An extension of a type that a file sees, and the type itself does not. */
  readonly #widestPartIn = memoize((unit: Unit) =>
    memoize((type: LinkedSymbol) => {
      const seen = this.#partsSeenFrom(unit, type), known = this.partsOf(type);
      return seen.includes(type) ? seen.find((part) => !isDeclared(part) && !known.includes(part)) : undefined;
    })
  );

  #partsSeenFrom(unit: Unit, { owner, name }: LinkedSymbol): readonly LinkedSymbol[] {
    return owner ? unit.index.membersNamed(this.#partsSeenFrom(unit, owner), name) ?? [] : this.#topLevel(unit)(name);
  }

  override meantAmong(members: readonly LinkedSymbol[], type: LinkedSymbol, name: string): readonly LinkedSymbol[] {
    if (members.length === 1) return members;
    type.unit.index.reads.add(ANY.memberList, name);
    return sortedParts(members);
  }
}

/** The parts of a type, starting with the one that best stands for it: a declaration, with a base, with most members. */
function mainFirst(group: readonly LinkedSymbol[]): readonly LinkedSymbol[] {
  if (group.length < 2 || !group.some(isOpen)) return group;
  return sortedBy(
    group,
    (part) => isDeclared(part) ? 0 : 1,
    ({ definition }) => definition.bases?.some(({ relation }) => relation === "extends") ? 0 : 1,
    ({ name, path }) => path.replaceAll("_", "").toLowerCase().includes(`/${name.toLowerCase()}.`) ? 0 : 1,
    ({ memberCount }) => -memberCount,
  );
}

function isOpen({ kind }: LinkedSymbol): boolean {
  return isTypeKind(kind) || kind === "namespace";
}

export function isDeclared({ definition }: LinkedSymbol): boolean {
  return !definition.isExtension;
}

/** Whether only its own file can see it. */
function isConfined(symbol: LinkedSymbol): boolean {
  return symbol.visibility === "private" && isDeclared(symbol);
}
