/** What a function takes and gives, whether its type is written out, an interface with one method, or a library's. */

import type { Expr } from "../../languages/expr.ts";
import type { FunctionFacts } from "../../languages/facts.ts";
import type { Library } from "../../languages/semantics.ts";
import type { Evaluator } from "../evaluator.ts";
import { libraryNameOf, libraryValue } from "../inference/library_members.ts";
import { functionOf } from "../units.ts";
import { NOT_KNOWN, type Site, siteOf, type Value } from "../values.ts";

export interface FunctionShape {
  receiver?: Value;
  parameters: Value[];
  /** A primitive when it gives nothing. */
  result: Value;
}

/** Undefined for a type that is not known to be a function's. */
export function shapeOf(type: Value, library: Library | undefined, evaluator: Evaluator): FunctionShape | undefined {
  const underlying = evaluator.underlying(type);
  if (underlying.is === "function") {
    return declaredShape(underlying.site.unit.facts.functions[underlying.index], underlying.site, evaluator);
  }
  if (underlying.is === "instance") {
    for (const declarer of evaluator.members.lineage(underlying)) {
      if (declarer.is !== "instance") return shapeOf(declarer, library, evaluator);
      const open = declarer.of.membersOfKind("method").filter(({ definition }) => definition.isDeclaration);
      if (declarer.of.kind !== "interface" || open.length > 1) return undefined;
      const facts = open[0] && functionOf(open[0]);
      if (facts) return declaredShape(facts, siteOf(open[0], { self: underlying, declarer }), evaluator);
    }
  }
  const listed = library?.types?.functional?.get(libraryNameOf(underlying, library) ?? "");
  return listed && {
    parameters: listed.parameters.map((parameter) => libraryValue(parameter, underlying, library!)),
    result: libraryValue(listed.result, underlying, library!),
  };
}

function declaredShape(
  { receiver, parameters, returns }: FunctionFacts,
  site: Site,
  evaluator: Evaluator,
): FunctionShape {
  const typeOf = (type: Expr | undefined) => type ? evaluator.type(type, site) : NOT_KNOWN;
  const { locals } = site.unit.facts;
  return {
    receiver: receiver === undefined ? undefined : typeOf(locals[receiver].type),
    parameters: parameters.map((index) => typeOf(locals[index].type)),
    result: typeOf(returns),
  };
}
