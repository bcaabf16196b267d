/** What an argument is, in the detail that choosing among overloads needs: constants and sums have types too. */

import { type Expr, isNull } from "../../languages/expr.ts";
import type { Local } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { libraryNameOf } from "../inference/library_members.ts";
import { mapOptions, NOT_KNOWN, outsideInstance, type Site, union, type Value } from "../values.ts";

export function localOf(expr: Expr | undefined, { unit }: Site): Local | undefined {
  return expr?.is === "name" && expr.local !== undefined ? unit.facts.locals[expr.local] : undefined;
}

export function argumentType(arg: Expr, site: Site, evaluator: Evaluator): Value {
  const constant = constantType(arg, site);
  if (constant) return constant;
  const { library } = site.unit.semantics;
  if (library?.types?.primitives && arg.is === "either") {
    return union(arg.options.filter((it) => !isNull(it)).map((it) => argumentType(it, site, evaluator)));
  }
  if (library?.types?.primitives && arg.is === "concat") {
    return sumOf(arg.parts.map((it) => argumentType(it, site, evaluator)), site);
  }
  return mapOptions(evaluator.value(arg, site), (value) => withRoots(value, site));
}

/** An instance of the built-in type of a constant, or of a variable that is declared by one. */
export function constantType(expr: Expr, site: Site): Value | undefined {
  const local = localOf(expr, site);
  const origin = local && !local.type ? local.values[0] : expr;
  const constant = origin?.is === "concat" ? origin.parts.find(({ is }) => is === "text") : origin;
  const name = (constant?.is === "text" || constant?.is === "literal") &&
    site.unit.semantics.library?.types?.ofConstant(constant);
  return name ? outsideInstance(name) : undefined;
}

/** A sum is a string if a part is. One of numbers has the widest of their types, and at least that of a plain `0`. */
function sumOf(parts: Value[], site: Site): Value {
  const { library } = site.unit.semantics;
  const nameOf = (value: Value) => libraryNameOf(value, library) ?? "";
  const string = constantType({ is: "text", value: "" }, site)!,
    zero = constantType({ is: "literal", value: "0" }, site)!;
  if (parts.some((part) => nameOf(part) === nameOf(string))) return string;
  const { conversions, primitives } = library!.types!;
  const widensTo = (from: Value, to: Value) =>
    nameOf(from) === nameOf(to) || conversions.get(nameOf(from))?.includes(nameOf(to));
  const all = [zero, ...parts];
  return all.find((to) => primitives!.has(nameOf(to)) && all.every((from) => widensTo(from, to))) ?? NOT_KNOWN;
}

/** Within its scope, nothing is known of a type parameter without a bound but that it is a value. */
function withRoots(value: Value, site: Site): Value {
  if (value.is === "collection" && !value.name) return { ...value, element: withRoots(value.element, site) };
  const [root] = site.unit.semantics.library?.types?.roots ?? [];
  if (!root || value.is !== "unknown" || !value.typeParameter) return value;
  const { locals, definitions } = site.unit.facts;
  let { within } = site;
  while (within !== undefined && within !== value.typeParameter.within) within = definitions[within].within;
  return within !== undefined && locals.includes(value.typeParameter) ? outsideInstance(root) : value;
}
