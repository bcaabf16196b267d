/** The methods of a file's types, in languages where having an interface's methods is all it takes to implement it. */

import { memoize } from "../base/collections.ts";
import { isTypeKind } from "../languages/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import type { MethodSet } from "./implied_relations.ts";
import type { LinkedSymbol, Unit } from "./units.ts";
import { instanceOf, siteOf, type Value } from "./values.ts";

/** Those of the types that can implement an interface, and of the interfaces that can be shown to be implemented. */
export function methodSetsIn({ symbols, rules }: Unit, evaluator: Evaluator): MethodSet[] {
  if (!rules.hasStructuralInterfaces) return [];
  const shapeOf = memoize((method: LinkedSymbol) => signatureShape(method, evaluator));
  return symbols.filter(({ kind }) => isTypeKind(kind)).flatMap((type): MethodSet[] => {
    const lineage = evaluator.members.lineage(instanceOf(type));
    const all = lineage.flatMap((it) => it.is === "instance" ? it.of.membersOfKind("method") : []);
    const nearest = new Map(all.toReversed().map((method) => [method.name, method]));
    if (nearest.size === 0) return [];
    const methods = [...nearest.values()].map((it): MethodSet["methods"][0] => [it.name, it.id, shapeOf(it)]);
    if (type.kind !== "interface") return [{ id: type.id, methods }];
    // What an interface from outside requires is not known, so nothing can be shown to implement one that embeds it.
    const outside = lineage.filter(({ is }) => is !== "instance")
      .map((it) => it.is === "external" ? WELL_KNOWN_INTERFACES[it.name] : undefined);
    return outside.every((names) => names !== undefined) ? [{ id: type.id, methods, requires: outside.flat() }] : [];
  });
}

/** The methods of the standard interfaces that Go code embeds most. */
const WELL_KNOWN_INTERFACES: Readonly<Record<string, string[]>> = {
  "error()": ["Error"],
  "fmt.Stringer()": ["String"],
  "io.Closer()": ["Close"],
  "io.Reader()": ["Read"],
  "io.Writer()": ["Write"],
  "io.ReadCloser()": ["Read", "Close"],
  "io.WriteCloser()": ["Write", "Close"],
  "net/http.Handler()": ["ServeHTTP"],
  "sort.Interface()": ["Len", "Less", "Swap"],
};

/** A method's parameter and result types, in a form that is equal across packages. */
function signatureShape(method: LinkedSymbol, evaluator: Evaluator): string {
  const { unit, definition: { value } } = method;
  if (value?.is !== "function") return "";
  const { parameters, returns } = unit.facts.functions[value.index];
  const types = [...parameters.map((index) => unit.facts.locals[index].type), returns];
  // An unexported method belongs to its package, so no type elsewhere can have it.
  const home = method.visibility === "public" ? "" : unit.facts.package;
  return `${home} ${types.map((type) => type && typeShape(evaluator.type(type, siteOf(method))))}`;
}

function typeShape(type: Value): string {
  switch (type.is) {
    case "instance":
      return type.of.name;
    case "external":
      return type.name === "any()" ? "unknown" : type.name;
    case "collection":
      return `[${type.key ? typeShape(type.key) : ""}]${typeShape(type.element)}`;
    case "tuple":
      return `(${type.items.map(typeShape)})`;
    default:
      return type.is;
  }
}
