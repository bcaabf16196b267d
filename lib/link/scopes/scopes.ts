/** What a name means that is no local, and which definitions make up one type. Each `Scoping` has its own answers. */

import type { ExprOf } from "../../languages/expr.ts";
import type { Scoping } from "../../languages/linking.ts";
import type { Evaluator } from "../evaluator.ts";
import type { LinkedSymbol, Unit } from "../units.ts";
import type { Site, Value, ValueOf } from "../values.ts";
import { DeclarationScopes, LanguageScopes } from "./delegated.ts";
import { NestedScopes } from "./nested.ts";
import { OpenClassScopes } from "./open_classes.ts";
import { OpenTypeScopes } from "./open_types.ts";
import { ReceiverScopes } from "./receivers.ts";

export interface Scopes {
  /** A namespace is like a type: many files add to it, and it can have bases. */
  readonly hasOpenNamespaces: boolean;
  /** An instance does not answer to the static members of its type, nor a type to those of its instances. */
  readonly hasClassSide: boolean;
  name(expr: ExprOf<"name">, site: Site): Value;
  /** What a member means, where that depends on the place that names it. */
  member?(of: Value, expr: ExprOf<"member">, site: Site): Value | undefined;
  /** What a name means at the top level of a file; undefined when nothing in the codebase gives it a meaning. */
  atTopLevel(unit: Unit, name: string): Value | undefined;
  /** The declarations that merge with a symbol, itself among them. */
  partsOf(symbol: LinkedSymbol): readonly LinkedSymbol[];
  /** Of the members of `type` that answer to `name`, those that the name means. */
  meantAmong(members: readonly LinkedSymbol[], type: LinkedSymbol, name: string): readonly LinkedSymbol[] | undefined;
  /** A member of a class, namespace or object itself, as opposed to one of an instance. */
  staticMember(symbol: LinkedSymbol, name: string): ValueOf<"symbols"> | undefined;
  /** What `symbol.name` means when it is no such member. */
  otherMember(symbol: LinkedSymbol, name: string): Value | undefined;
}

export function scopesFor(scoping: Scoping | undefined, evaluator: Evaluator): Scopes {
  switch (scoping?.by) {
    case undefined:
    case "nesting":
      return new NestedScopes(evaluator, scoping?.hasImplicitSelf);
    case "receivers":
      return new ReceiverScopes(evaluator, scoping.projectOf);
    case "extensions":
      return new OpenTypeScopes(evaluator);
    case "open classes":
      return new OpenClassScopes(evaluator, scoping.isConstant);
    case "declarations":
      return new DeclarationScopes(evaluator, scoping.lookUp);
    case "language":
      return new LanguageScopes(evaluator, scoping.lookUp);
  }
}
