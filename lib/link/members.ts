/** Finds a member of a type: its own, one that it inherits or embeds, or one of the type that it stands for. */

import { firstOf, memoize, memoizeWeakly } from "../base/collections.ts";
import { sortedBy } from "../base/order.ts";
import type { Expr } from "../languages/expr.ts";
import { isTypeKind } from "../languages/facts.ts";
import { Memo } from "./memo.ts";
import { inDefaultBuild } from "./names.ts";
import { mainFirst } from "./open_types.ts";
import type { OutlineIndex } from "./outline_index.ts";
import { ANY } from "./reads.ts";
import type { LinkedSymbol } from "./units.ts";
import { type Instance, instanceOf, optionsOf, type Site, siteOf, type Value, type ValueOf } from "./values.ts";

/** A module that thousands of files reopen is looked up from each of them. */
const sortedParts = memoizeWeakly(mainFirst);

export class Members {
  readonly #lineages = new Memo<LinkedSymbol, readonly Value[]>([]);
  readonly #extending = new Memo<LinkedSymbol, readonly Value[]>([]);
  readonly #expanding = new Memo<LinkedSymbol, readonly Value[]>([]);

  constructor(
    private readonly index: OutlineIndex,
    private readonly typeOf: (expr: Expr, site: Site) => Value,
    /** The declarations that merge with a symbol, itself among them. */
    private readonly twinsOf: (symbol: LinkedSymbol) => readonly LinkedSymbol[],
  ) {}

  readonly #partsOf = memoize((symbol: LinkedSymbol) => this.twinsOf(symbol));

  #named(symbol: LinkedSymbol, name: string): readonly LinkedSymbol[] | undefined {
    return this.index.membersNamed(this.#partsOf(symbol), name);
  }

  /** The members that `symbol` itself declares under `name`. */
  own(symbol: LinkedSymbol, name: string): readonly LinkedSymbol[] | undefined {
    const group = this.#named(symbol, name);
    if (group && symbol.unit.rules.hasMethodLookup) return namedOutsideCalls(group);
    if (group && symbol.unit.rules.definitionOf) return declaredInside(group);
    if (!group || group.length === 1) return group;
    if (symbol.unit.rules.reopensTypes) {
      this.index.reads.add(ANY.memberList, name);
      return sortedParts(group);
    }
    const beside = symbol.unit.facts.isVariant ? group.filter(({ unit }) => unit === symbol.unit) : [];
    return beside.length > 0 ? beside : inDefaultBuild(group);
  }

  /** Like `own`, with methods and values of one name side by side. */
  declared(symbol: LinkedSymbol, name: string): readonly LinkedSymbol[] {
    return this.#named(symbol, name) ?? [];
  }

  /** The member `name` that an instance has or inherits. */
  findInherited(self: Instance, name: string): ValueOf<"symbols"> | undefined {
    return this.find(this.lineage(self), name, self, false);
  }

  /** The direct bases of a type, what it mixes in first; or those that give their methods to the type itself. */
  basesOf(instance: Instance, isStatic = false): Value[] {
    const receiver = { self: instance, declarer: instance };
    const bases = this.twinsOf(instance.of)
      .flatMap((twin) => twin.definition.bases?.map((base) => ({ ...base, twin })) ?? [])
      .filter((base) => Boolean(base.isStatic) === isStatic);
    const added = this.index.addedBasesOf(instance.of).map(({ type, unit, within }) =>
      this.typeOf(type, { unit, within })
    );
    return sortedBy(bases, ({ relation }) => relation === "includes" ? 0 : 1)
      .flatMap(({ type, twin }) => optionsOf(this.typeOf(type, siteOf(twin, receiver)))).concat(added);
  }

  /** An instance as each type that it is, in the order in which members are looked for. */
  lineage(instance: Instance): readonly Value[] {
    if (instance.args.length === 0) return this.#lineages.remember(instance.of, () => this.#trace(instance));
    return this.#expanding.enter(instance.of, () => this.#trace(instance));
  }

  /** The types in the codebase that a type takes members from, nearest first. */
  ancestorsOf(type: LinkedSymbol): LinkedSymbol[] {
    return this.lineage(instanceOf(type)).flatMap((it) => it.is === "instance" && it.of !== type ? it.of : []);
  }

  /** The built-in collection that a value's type derives from, or else the value. */
  collectionIn(value: Value): Value {
    return (value.is === "instance" ? this.lineage(value).find(({ is }) => is === "collection") : undefined) ?? value;
  }

  #trace(instance: Instance): readonly Value[] {
    const lines = this.basesOf(instance).map((base) => base.is === "instance" ? this.lineage(base) : [base]);
    // What is embedded less deeply wins. Among classes, a shared ancestor comes after all that derive from it.
    const isEmbedding = instance.of.definition.bases?.[0]?.relation === "embeds";
    const ordered = isEmbedding ? [...lines.flatMap((line) => line.slice(0, 1)), ...lines.flat()] : lines.flat();
    const keyOf = (type: Value) => type.is === "instance" ? type.of : type;
    const kept = new Map((isEmbedding ? ordered : ordered.toReversed()).map((type) => [keyOf(type), type]));
    return [instance, ...isEmbedding ? kept.values() : [...kept.values()].reverse()];
  }

  /** The member `name` of the first of `types` that declares it, as reached through `self`. */
  find(types: readonly Value[], name: string, self: Value, isStatic: boolean): ValueOf<"symbols"> | undefined {
    for (const declarer of types) {
      const all = declarer.is === "instance" ? this.own(declarer.of, name) : undefined;
      if (declarer.is !== "instance" || !all) continue;
      const fitting = all.filter(({ definition }) => Boolean(definition.isStatic) === isStatic);
      if (fitting.length === 0 && declarer.of.unit.rules.hasClassSide) continue;
      return { is: "symbols", group: fitting.length > 0 ? fitting : all, receiver: { self, declarer } };
    }
  }

  /** A member of a class, namespace or object itself, as opposed to one of an instance. */
  findStatic(group: readonly LinkedSymbol[], name: string): ValueOf<"symbols"> | undefined {
    for (const symbol of group) {
      const self = instanceOf(symbol);
      const { hasClassSide, reopensTypes } = symbol.unit.rules;
      const types = isTypeKind(symbol.kind) || reopensTypes ? this.lineage(self) : [self];
      const found = hasClassSide ? this.#onClassSide(types, name, symbol) : this.find(types, name, self, true);
      if (found) return found;
    }
  }

  /** Each of the types offers its own static members, and then the methods of the modules that it is extended with. */
  #onClassSide(types: readonly Value[], name: string, of: LinkedSymbol): ValueOf<"symbols"> | undefined {
    const self: Value = { is: "symbols", group: [of] };
    return firstOf(types, (type) => {
      if (type.is !== "instance") return undefined;
      const own = this.find([type], name, self, true);
      // A module passes on its constants, but keeps its own methods.
      const isKept = type.of !== of && type.of.kind === "namespace" && own?.group[0].kind === "method";
      return own && !isKept ? own : this.find(this.#extenders(type.of), name, self, false);
    });
  }

  #extenders(type: LinkedSymbol): readonly Value[] {
    return this.#extending.remember(
      type,
      () => this.basesOf(instanceOf(type), true).flatMap((it) => it.is === "instance" ? this.lineage(it) : []),
    );
  }
}

/** A member that is defined outside its type is found by its declaration inside. A constructor is found by no name. */
function declaredInside(group: readonly LinkedSymbol[]): readonly LinkedSymbol[] | undefined {
  const found = group.filter(({ kind, definition }) =>
    isTypeKind(kind) || (!definition.owner && kind !== "constructor")
  );
  return found.length > 0 ? found : undefined;
}

/** Outside a call a name never means a constructor, and a method only if it means nothing else. */
function namedOutsideCalls(group: readonly LinkedSymbol[]): readonly LinkedSymbol[] | undefined {
  const named = group.filter(({ kind }) => kind !== "constructor");
  return [named.filter(({ kind }) => kind !== "method"), named].find(({ length }) => length > 0);
}
