/** The methods of a file's types, in languages where having an interface's methods is all it takes to implement it. */

import { memoize } from "../../base/collections.ts";
import { isTypeKind } from "../../languages/facts.ts";
import type { StructuralTyping } from "../../languages/semantics.ts";
import type { Evaluator } from "../evaluator.ts";
import type { LinkedSymbol, Unit } from "../units.ts";
import { instanceOf, outsideTypeName, siteOf, type Value } from "../values.ts";
import type { MethodSet } from "./implied_relations.ts";

/** Those of the types that can implement an interface, and of the interfaces that can be shown to be implemented. */
export function methodSetsIn(unit: Unit, evaluator: Evaluator): MethodSet[] {
  const typing = unit.semantics.structuralTyping;
  if (!typing) return [];
  const shapeOf = memoize((method: LinkedSymbol) => signatureShape(method, typing, evaluator));
  return unit.symbols.filter(({ kind }) => isTypeKind(kind)).flatMap((type): MethodSet[] => {
    const lineage = evaluator.members.lineage(instanceOf(type));
    const all = lineage.flatMap((it) => it.is === "instance" ? it.of.membersOfKind("method") : []);
    const nearest = new Map(all.toReversed().map((method) => [method.name, method]));
    if (nearest.size === 0) return [];
    const methods = [...nearest.values()].map((it): MethodSet["methods"][0] => [it.name, it.id, shapeOf(it)]);
    if (type.kind !== "interface") return [{ id: type.id, methods }];
    // What an interface from outside requires is not known, so nothing can be shown to implement one that embeds it.
    const outside = lineage.filter(({ is }) => is !== "instance")
      .map((it) => it.is === "external" ? typing.interfaces.get(outsideTypeName(it)) : undefined);
    return outside.every((names) => names !== undefined) ? [{ id: type.id, methods, requires: outside.flat() }] : [];
  });
}

/** A method's parameter and result types, in a form that is equal across packages. */
function signatureShape(method: LinkedSymbol, typing: StructuralTyping, evaluator: Evaluator): string {
  const { unit, definition: { value } } = method;
  if (value?.is !== "function") return "";
  const { parameters, returns } = unit.facts.functions[value.index];
  const types = [...parameters.map((index) => unit.facts.locals[index].type), returns];
  // An unexported method belongs to its package, so no type elsewhere can have it.
  const home = method.visibility === "public" ? "" : unit.facts.package;
  return `${home} ${types.map((type) => type && typeShape(evaluator.type(type, siteOf(method)), typing))}`;
}

function typeShape(type: Value, typing: StructuralTyping): string {
  switch (type.is) {
    case "instance":
      return type.of.name;
    case "external":
      return outsideTypeName(type) === typing.anyType ? "unknown" : type.name;
    case "collection":
      return `[${type.key ? typeShape(type.key, typing) : ""}]${typeShape(type.element, typing)}`;
    case "tuple":
      return `(${type.items.map((item) => typeShape(item, typing))})`;
    default:
      return type.is;
  }
}
