/** Scopes that the language searches itself. */

import { firstOf } from "../../base/collections.ts";
import type { ExprOf } from "../../languages/expr.ts";
import { isTypeKind } from "../../languages/facts.ts";
import type { LookUp } from "../../languages/linking.ts";
import type { Evaluator } from "../evaluator.ts";
import type { LinkedSymbol } from "../units.ts";
import type { Site, Value, ValueOf } from "../values.ts";
import { NestedScopes } from "./nested.ts";

/** It searches for every name. */
export class LanguageScopes extends NestedScopes {
  constructor(evaluator: Evaluator, private readonly lookUp: LookUp) {
    super(evaluator);
  }

  override name(expr: ExprOf<"name">, site: Site): Value {
    return this.evaluator.names.foundBy(this.lookUp, expr, site);
  }
}

/** It searches outside types. A type is declared once, with all its members, wherever those are defined. */
export class DeclarationScopes extends NestedScopes {
  constructor(evaluator: Evaluator, private readonly lookUp: LookUp) {
    super(evaluator, true);
  }

  override name(expr: ExprOf<"name">, site: Site): Value {
    return this.inEnclosing(expr.name, site) ?? this.evaluator.names.foundBy(this.lookUp, expr, site);
  }

  override staticMember(symbol: LinkedSymbol, name: string): ValueOf<"symbols"> | undefined {
    return super.staticMember(symbol, name) ?? firstOf(this.#sharingWith(symbol), (it) => super.staticMember(it, name));
  }

  /** The enums whose constants are members of a type. */
  #sharingWith(type: LinkedSymbol): LinkedSymbol[] {
    return [type, ...this.evaluator.members.ancestorsOf(type)].flatMap((it) => it.membersOfKind("enum"))
      .filter(({ definition }) => definition.sharesMembers);
  }

  override partsOf(symbol: LinkedSymbol): readonly LinkedSymbol[] {
    return [symbol];
  }

  /** A member that is defined outside its type is found by its declaration inside. A constructor is found by no name. */
  override meantAmong(members: readonly LinkedSymbol[]): readonly LinkedSymbol[] | undefined {
    const found = members.filter(({ kind, definition }) =>
      isTypeKind(kind) || (!definition.owner && kind !== "constructor")
    );
    return found.length > 0 ? found : undefined;
  }
}
