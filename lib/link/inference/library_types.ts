/** What a library makes at run time, and no declaration shows: the rows that a query gives, the accessors of a model. */

import type { ExprOf } from "../../languages/expr.ts";
import type { Call } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import type { LinkedSymbol } from "../units.ts";
import type { Site, Value } from "../values.ts";

/** Each method is asked before the language is, and gives nothing for what is not the library's. */
export interface LibraryTypes {
  /** What a name that is no local denotes. */
  name?(name: ExprOf<"name">, site: Site): Value | undefined;
  /** It is asked about a class, an instance, or a collection of instances. */
  member?(of: Value, name: string): Value | undefined;
  result?(call: Call, site: Site): Value | undefined;
}

/** The libraries of a family of languages, by its name. They serve one evaluator, and may remember as much as it does. */
export type Libraries = (family: string, evaluator: Evaluator) => readonly LibraryTypes[];

/** The type whose family's libraries may give a value members. */
export function typeBehind(value: Value): LinkedSymbol | undefined {
  if (value.is === "symbols") return value.group[0].kind === "class" ? value.group[0] : undefined;
  const one = value.is === "collection" ? value.element : value;
  return one.is === "instance" ? one.of : undefined;
}
