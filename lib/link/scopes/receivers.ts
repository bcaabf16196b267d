/** Scopes that keep types, methods and values apart, and in which a block can bring in the members of a receiver. */

import { firstOf } from "../../base/collections.ts";
import { type ExprOf, INNERMOST_RECEIVER } from "../../languages/expr.ts";
import { isTypeKind, type Local } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { functionOf, type LinkedSymbol } from "../units.ts";
import { external, instanceOf, type Site, type Value, type ValueOf } from "../values.ts";
import { NestedScopes } from "./nested.ts";

const packageOf = ({ definition, facts }: LinkedSymbol) => definition.package ?? facts.package;

export class ReceiverScopes extends NestedScopes {
  constructor(evaluator: Evaluator, private readonly projectOf?: (path: string) => string) {
    super(evaluator, true);
  }

  /** What a name means as a type or a value. */
  override name(expr: ExprOf<"name">, site: Site): Value {
    const { name, typeArity } = expr;
    const { index, names, members } = this.evaluator;
    const receivers = typeArity === undefined ? receiversOf(expr, site, this.evaluator) : [];
    if (name === INNERMOST_RECEIVER) return receivers[0]?.value ?? this.evaluator.denote({ is: "self" }, site);
    const wanted = (found: Value | undefined) => found?.is === "symbols" ? select(found, typeArity) : found;
    const inType = (value: Value) => wanted(value.is === "instance" ? members.findInherited(value, name) : undefined);
    // Most names are no member's, and need no search through the ancestors of the enclosing types.
    const member = index.isMemberName(site.unit.family, name)
      ? firstOf(receivers, ({ value }) => inType(value)) ?? firstOf(typesAround(site), (it) => inType(instanceOf(it)))
      : undefined;
    return member ??
      ofArity(names.allInFile(site.unit, name).flatMap((found) => wanted(found) ?? []), typeArity) ??
      external(name);
  }

  /** The declarations that make up a type: one, unless it is partial. */
  override partsOf(type: LinkedSymbol): readonly LinkedSymbol[] {
    if (!type.definition.isPartial) return [type];
    const { unit, owner, name, definition } = type;
    const namesakes = owner
      ? this.evaluator.members.declared(owner, name)
      : this.evaluator.names.allInFile(unit, name).flatMap((it) => it.is === "symbols" ? it.group : []);
    const isPart = (other: LinkedSymbol) =>
      other.definition.isPartial && other.definition.typeArity === definition.typeArity &&
      packageOf(other) === packageOf(type) &&
      this.projectOf?.(other.path) === this.projectOf?.(unit.path);
    return [...new Set([type, ...namesakes.filter(isPart)])];
  }

  /** Outside a call a name never means a constructor, and a method only if it means nothing else. */
  override meantAmong(members: readonly LinkedSymbol[]): readonly LinkedSymbol[] | undefined {
    const named = members.filter(({ kind }) => kind !== "constructor");
    return [named.filter(({ kind }) => kind !== "method"), named].find(({ length }) => length > 0);
  }
}

/** The values whose members are in scope where a name stands, innermost first. */
export function receiversOf(
  { receivers = [] }: ExprOf<"name">,
  site: Site,
  evaluator: Evaluator,
): { value: Value; local: Local }[] {
  return receivers.map((index) => ({ value: evaluator.local(site.unit, index), local: site.unit.facts.locals[index] }))
    .filter(({ value }) => value.is !== "primitive");
}

/** The types that enclose a place, innermost first. */
export function typesAround({ unit, within }: Site): LinkedSymbol[] {
  const types: LinkedSymbol[] = [];
  for (let it = unit.symbolAt(within); it; it = it.owner) if (isTypeKind(it.kind)) types.push(it);
  return types;
}

export function isExtensionFunction(symbol: LinkedSymbol): boolean {
  return functionOf(symbol)?.receiver !== undefined;
}

/** The types of a group where a type is asked for, and else all that are no extensions. */
function select(found: ValueOf<"symbols">, typeArity: number | undefined): Value | undefined {
  const group = found.group.filter((it) => typeArity === undefined ? !isExtensionFunction(it) : isTypeKind(it.kind));
  return group.length > 0 ? { ...found, group } : undefined;
}

/** The first meaning, less the types that take another number of type arguments. */
function ofArity(meanings: Value[], typeArity = 0): Value | undefined {
  return firstOf(meanings, (found): Value | undefined => {
    if (found.is !== "symbols") return found;
    const group = found.group.filter(({ definition }) => (definition.typeArity ?? typeArity) === typeArity);
    return group.length > 0 ? { ...found, group } : undefined;
  });
}
