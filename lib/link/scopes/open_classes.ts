/** Scopes in which a class is an object with methods of its own, and any file can open it again. */

import { firstOf } from "../../base/collections.ts";
import type { ExprOf } from "../../languages/expr.ts";
import type { Evaluator } from "../evaluator.ts";
import { Memo } from "../memo.ts";
import type { LinkedSymbol } from "../units.ts";
import { external, instanceOf, NO_VALUES, NOT_KNOWN, type Site, type Value, type ValueOf } from "../values.ts";
import { isDeclared, OpenTypeScopes } from "./open_types.ts";

export class OpenClassScopes extends OpenTypeScopes {
  override readonly hasClassSide = true;
  protected override readonly mergesDeclarations = true;
  readonly #extending = new Memo<LinkedSymbol, readonly Value[]>(NO_VALUES);

  constructor(evaluator: Evaluator, private readonly isConstant: (name: string) => boolean) {
    super(evaluator);
  }

  /**
   * A constant is looked for in the bodies around it, in the ancestors of the innermost, and at the top level. Any
   * other name is a method of `self`.
   */
  override name({ name }: ExprOf<"name">, site: Site): Value {
    const { evaluator } = this, { unit } = site;
    const type = evaluator.enclosingType(site);
    if (this.isConstant(name)) {
      return this.#lexical(name, type) ?? (type && this.staticMember(type, name)) ?? this.atTopLevel(unit, name) ??
        external(name);
    }
    const around = unit.symbolAt(site.within);
    const self: Value | undefined = type &&
      (around?.definition.isStatic ? { is: "symbols", group: [type] } : instanceOf(type));
    const method = self && evaluator.member(self, name);
    if (method?.is === "symbols") return method;
    const isUniversal = unit.semantics.library?.universalMethods?.has(name);
    return this.atTopLevel(unit, name) ?? (isUniversal ? external(name) : method) ?? NOT_KNOWN;
  }

  #lexical(name: string, innermost: LinkedSymbol | undefined): Value | undefined {
    for (let scope = innermost; scope; scope = scope.owner) {
      const group = isDeclared(scope) ? this.evaluator.members.own(scope, name) : undefined;
      if (group) return { is: "symbols", group };
    }
  }

  /** Each ancestor offers its own static members, and then the methods of the modules that it is extended with. */
  override staticMember(symbol: LinkedSymbol, name: string): ValueOf<"symbols"> | undefined {
    const { members } = this.evaluator;
    const self: Value = { is: "symbols", group: [symbol] };
    return firstOf(members.lineage(instanceOf(symbol)), (type) => {
      if (type.is !== "instance") return undefined;
      const own = members.find([type], name, self, true);
      // A module passes on its constants, but keeps its own methods.
      const isKept = type.of !== symbol && type.of.kind === "namespace" && own?.group[0].kind === "method" &&
        !own.group[0].owner?.definition.passesOnStatics;
      return own && !isKept ? own : members.find(this.#extenders(type.of), name, self, false);
    });
  }

  #extenders(type: LinkedSymbol): readonly Value[] {
    const { members } = this.evaluator;
    return this.#extending.remember(
      type,
      () => members.basesOf(instanceOf(type), true).flatMap((it) => it.is === "instance" ? members.lineage(it) : []),
    );
  }

  /** A member that none of a type's parts has on its class side: it comes from outside, if from anywhere. */
  override otherMember(type: LinkedSymbol, name: string): Value | undefined {
    if (type.kind === "namespace" && this.isConstant(name)) return external(type.qualifiedName, `.${name}`);
    const lineage = this.evaluator.members.lineage(instanceOf(type));
    return firstOf(
      lineage.toReversed(),
      (base) => base.is === "external" ? external(base.name, `.${name}`) : undefined,
    );
  }
}
