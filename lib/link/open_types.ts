/** Types and modules that several files add to: reopened as in Ruby, or extended as in Swift. */

import { firstOf, memoize } from "../base/collections.ts";
import { sortedBy } from "../base/order.ts";
import { isTypeKind } from "../languages/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import type { LinkedSymbol, Unit } from "./units.ts";
import { external, instanceOf, NOT_KNOWN, type Site, type Value } from "./values.ts";

export class OpenTypes {
  constructor(private readonly evaluator: Evaluator) {}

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
        // A second declaration, in another module, is another type.
        if (unit.rules.reopensTypes === "by extension" && [...found].some(isDeclared)) break;
      }
      return mainFirst([...found]);
    })
  );

  /** All the parts of a type that the file of one of them sees, the main one first. */
  readonly partsOf = memoize((symbol: LinkedSymbol): readonly LinkedSymbol[] => {
    const { owner, name, unit } = symbol;
    const parts = (owner ? this.evaluator.members.own(owner, name) : this.#topLevel(unit)(name))?.filter(isOpen);
    return parts?.includes(symbol) ? parts : [symbol];
  });

  /** What a name means at the top level of a file. */
  atTopLevel(unit: Unit, name: string): Value | undefined {
    const group = this.#topLevel(unit)(name);
    return group.length > 0 ? { is: "symbols", group } : undefined;
  }

  /**
   * A name in a language with a class side. A constant is looked for in the bodies around it, in the ancestors of the
   * innermost, and at the top level. Any other name is a method of `self`.
   */
  lookUp(name: string, site: Site): Value {
    const { evaluator } = this, { unit } = site;
    const type = evaluator.enclosingType(site);
    if (isConstant(name)) {
      return this.#lexical(name, type) ?? (type && evaluator.members.findStatic([type], name)) ??
        this.atTopLevel(unit, name) ?? external(name);
    }
    const around = unit.symbolAt(site.within);
    const self: Value | undefined = type &&
      (around?.definition.isStatic ? { is: "symbols", group: [type] } : instanceOf(type));
    const method = self && evaluator.member(self, name);
    if (method?.is === "symbols") return method;
    return this.atTopLevel(unit, name) ?? (unit.rules.universalMethods?.has(name) ? external(name) : method) ??
      NOT_KNOWN;
  }

  #lexical(name: string, innermost: LinkedSymbol | undefined): Value | undefined {
    for (let scope = innermost; scope; scope = scope.owner) {
      const group = isDeclared(scope) ? this.evaluator.members.own(scope, name) : undefined;
      if (group) return { is: "symbols", group };
    }
  }

  /** A member that none of a type's parts has on its class side: it comes from outside, if from anywhere. */
  outsideMember(type: LinkedSymbol, name: string): Value | undefined {
    if (type.kind === "namespace" && isConstant(name)) return external(type.qualifiedName, `.${name}`);
    const lineage = this.evaluator.members.lineage(instanceOf(type));
    return firstOf(
      lineage.toReversed(),
      (base) => base.is === "external" ? external(base.name, `.${name}`) : undefined,
    );
  }
}

/** The parts of a type, starting with the one that best stands for it: a declaration, with a base, with most members. */
export function mainFirst(group: readonly LinkedSymbol[]): readonly LinkedSymbol[] {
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

function isDeclared({ definition }: LinkedSymbol): boolean {
  return !definition.isExtension;
}

/** Whether only its own file can see it. */
function isConfined(symbol: LinkedSymbol): boolean {
  return symbol.visibility === "private" && isDeclared(symbol);
}

function isConstant(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}
