/** What runs when a prototype or a pointer to a function is called: its definitions, and the functions stored in it. */

import { distinctBy } from "../../base/collections.ts";
import type { Expr } from "../../languages/expr.ts";
import { isCallableKind } from "../../languages/facts.ts";
import { definitionBehind } from "../declarations.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Relation } from "../graph.ts";
import { ANY } from "../reads.ts";
import type { LinkedSymbol, Unit } from "../units.ts";
import { optionsOf, type Site, type Value } from "../values.ts";

export function linkProviders(unit: Unit, evaluator: Evaluator): Relation[] {
  return distinctBy([...definitions(unit), ...stores(unit, evaluator)], ({ from, to }) => `${from.id} ${to.id}`);
}

function definitions(unit: Unit): Relation[] {
  const { rules: { scoping }, index } = unit;
  if (scoping?.by !== "declarations") return [];
  return unit.symbols.filter(({ definition }) => definition.isDeclaration).flatMap((to) => {
    index.reads.add(ANY.definition, to.name);
    return scoping.definitionsOf(to)
      .map((place): Relation => ({ kind: "provides", from: index.units.get(place.path)!.symbolAt(place.index), to }));
  });
}

function stores(unit: Unit, evaluator: Evaluator): Relation[] {
  return unit.facts.mentions.flatMap(({ value, storedIn, within }) => {
    if (!storedIn || (storedIn.is === "name" && storedIn.local !== undefined)) return [];
    const site = { unit, within };
    const functions = symbolsAmong(evaluator.denote(value, site)).filter(({ kind }) => isCallableKind(kind));
    // Of several overloads, only the type of the pointer says which is meant.
    if (functions.length !== 1) return [];
    const from = definitionBehind(functions[0], unit);
    return holdersAt(storedIn, site, evaluator)
      .map((holder): Relation => ({ kind: "provides", from, to: definitionBehind(holder, unit) }));
  });
}

function holdersAt(target: Expr, site: Site, evaluator: Evaluator): LinkedSymbol[] {
  if (target.is !== "item") {
    return symbolsAmong(evaluator.denote(target, site)).filter(({ kind }) =>
      /^(?:field|variable|constant)$/.test(kind)
    );
  }
  const whole = evaluator.underlying(evaluator.value(target.of, site));
  return whole.is === "instance" ? whole.of.membersOfKind("field").slice(target.position, target.position + 1) : [];
}

function symbolsAmong(value: Value): LinkedSymbol[] {
  return optionsOf(value).flatMap((option) => option.is === "symbols" ? option.group : []);
}
