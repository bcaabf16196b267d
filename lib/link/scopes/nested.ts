/** The usual scopes: what encloses a name, then its file, then the built-ins. The other kinds say how they differ. */

import type { ExprOf } from "../../languages/expr.ts";
import { isTypeKind } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { inDefaultBuild } from "../inference/names.ts";
import type { LinkedSymbol, Unit } from "../units.ts";
import { external, instanceOf, type Site, type Value, type ValueOf } from "../values.ts";
import type { Scopes } from "./scopes.ts";

export class NestedScopes implements Scopes {
  readonly hasOpenNamespaces: boolean = false;
  readonly hasClassSide: boolean = false;

  constructor(protected readonly evaluator: Evaluator, private readonly hasImplicitSelf = false) {}

  name({ name }: ExprOf<"name">, site: Site): Value {
    return this.inEnclosing(name, site) ?? this.atTopLevel(site.unit, name) ?? external(name);
  }

  protected inEnclosing(name: string, { unit, within }: Site): Value | undefined {
    for (let scope = unit.symbolAt(within); scope; scope = scope.owner) {
      const isOpen = scope.kind === "namespace" || (this.hasImplicitSelf && isTypeKind(scope.kind));
      const found = isOpen ? this.staticMember(scope, name) : undefined;
      if (found) return found;
    }
  }

  atTopLevel(unit: Unit, name: string): Value | undefined {
    return this.evaluator.names.inFile(unit, name);
  }

  /** Declarations of one name in one scope merge: an interface with a class, a namespace with a function. */
  partsOf(symbol: LinkedSymbol): readonly LinkedSymbol[] {
    const { owner, name, unit } = symbol;
    return (owner ? unit.index.membersNamed([owner], name) : unit.defined(name)) ?? [symbol];
  }

  /** A type that only some builds have takes the members in its own file, and any other those of the default build. */
  meantAmong(members: readonly LinkedSymbol[], type: LinkedSymbol, _name: string): readonly LinkedSymbol[] | undefined {
    if (members.length === 1) return members;
    const beside = type.facts.isVariant ? members.filter(({ unit }) => unit === type.unit) : [];
    return beside.length > 0 ? beside : inDefaultBuild(members);
  }

  staticMember(symbol: LinkedSymbol, name: string): ValueOf<"symbols"> | undefined {
    const { members } = this.evaluator, self = instanceOf(symbol);
    const types = isTypeKind(symbol.kind) || this.hasOpenNamespaces ? members.lineage(self) : [self];
    return members.find(types, name, self, true);
  }

  otherMember(symbol: LinkedSymbol, name: string): Value | undefined {
    return isTypeKind(symbol.kind) ? this.evaluator.member(instanceOf(symbol), name) : undefined;
  }
}
