/** Types as they are written, which tells apart what evaluates alike: `int` and `int?`, a value and a task of it. */

import type { Expr } from "../../languages/expr.ts";
import type { CodeFacts } from "../../languages/facts.ts";

export function takesNull(type: Expr | undefined): boolean {
  return type?.is === "name" && type.isNullable === true;
}

/** A type by the last names of its parts. All type parameters are spelled alike. */
export function spellingOf(type: Expr | undefined, facts: CodeFacts): string {
  const all = (types: (Expr | undefined)[]) => types.map((it) => spellingOf(it, facts)).join();
  switch (type?.is) {
    case "name":
      return `${type.local === undefined ? type.name : "_"}${takesNull(type) ? "?" : ""}`;
    case "member":
      return type.name;
    case "generic":
      return `${spellingOf(type.of, facts)}<${all(type.args)}>`;
    case "collection":
      return `${spellingOf(type.element, facts)}[]`;
    case "list":
      return `(${all(type.items)})`;
    case "function": {
      const { receiver, parameters, returns } = facts.functions[type.index];
      const taken = [...receiver === undefined ? [] : [receiver], ...parameters];
      return `(${all(taken.map((index) => facts.locals[index].type))}) ${spellingOf(returns, facts)}`;
    }
    default:
      return "";
  }
}
