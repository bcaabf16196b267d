/** Inheritance, embedding, interfaces that are implemented with or without saying so, and the methods that override. */

import { distinctBy, memoize } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { isTypeKind } from "../../languages/facts.ts";
import type { Relation } from "../types.ts";
import type { Evaluator } from "./evaluator.ts";
import { definitionBehind } from "./places.ts";
import type { LinkedSymbol } from "./units.ts";
import { instanceOf, optionsOf, siteOf, type Value } from "./values.ts";

type MethodSet = Map<string, LinkedSymbol>;

export function linkRelations(symbols: readonly LinkedSymbol[], evaluator: Evaluator): Relation[] {
  const types = symbols.filter(({ kind, unit }) =>
    isTypeKind(kind) || (kind === "namespace" && unit.rules.reopensTypes)
  );
  const structural = types.filter(({ unit }) => unit.rules.hasStructuralInterfaces);
  const relations = [
    ...types.flatMap((type) => declaredRelations(type, evaluator)),
    ...structuralRelations(structural, evaluator),
  ];
  const distinct = distinctBy(relations, ({ kind, from, to }) => `${kind} ${from.id} ${to.id}`);
  return sortedBy(distinct, ({ from }) => from.path, ({ from }) => from.start, ({ to }) => to.id);
}

function declaredRelations(from: LinkedSymbol, evaluator: Evaluator): Relation[] {
  const bases = [
    ...from.definition.bases?.map((base) => ({ ...base, ...siteOf(from) })) ?? [],
    ...from.addedBases ?? [],
  ];
  const derived = bases.flatMap(({ relation: kind, type, unit, within }) =>
    optionsOf(evaluator.type(type, { unit, within })).flatMap((base): Relation[] => {
      if (base.is !== "instance" || base.of === from) return [];
      // Some languages list a class's interfaces and its base alike.
      const isImplementing = kind === "extends" && base.of.kind === "interface" && from.kind !== "interface";
      return [{ kind: isImplementing ? "implements" : kind, from, to: base.of }];
    })
  );
  // An embedded type's method is shadowed, not overridden: calls through that type still reach its own.
  if (derived.every(({ kind }) => kind === "embeds")) return derived;

  const self = instanceOf(from);
  const lines = evaluator.members.basesOf(self).map((it) => it.is === "instance" ? evaluator.members.lineage(it) : []);
  const defined = (method: LinkedSymbol) => definitionBehind(method, method.unit, evaluator.names.units);
  const overrides = from.members.filter(({ kind }) => kind === "method" || kind === "property").flatMap((method) =>
    lines.flatMap((line): Relation[] => {
      if (from.unit.rules.hasMethodLookup) {
        const to = evaluator.overloads.overridden(method, line);
        return to ? [{ kind: "overrides", from: method, to }] : [];
      }
      const group = evaluator.members.find(line, method.name, self, false)?.group ?? [];
      const to = group.find((other) => arityOf(other) === arityOf(method)) ??
        (from.unit.rules.hasOverloadsByType ? undefined : group[0]);
      // Where each interface has a block of its own, a method stands in only for that of its block.
      const isApart = from.addedBases && method.definition.implementing?.split("<")[0] !== to?.owner?.name;
      return to && to !== method && !isApart ? [{ kind: "overrides", from: defined(method), to: defined(to) }] : [];
    })
  );
  return [...derived, ...overrides];
}

function arityOf({ unit, definition: { value } }: LinkedSymbol): number | undefined {
  return value?.is === "function" ? unit.facts.functions[value.index].parameters.length : undefined;
}

/** A type implements an interface when it has each of its methods, with the same parameter and result types. */
function structuralRelations(types: readonly LinkedSymbol[], evaluator: Evaluator): Relation[] {
  const lineageOf = (type: LinkedSymbol) => evaluator.members.lineage(instanceOf(type));
  const methodsOf = memoize((type: LinkedSymbol): MethodSet => {
    const methods = lineageOf(type).flatMap((it) => it.is === "instance" ? it.of.members : []);
    return new Map(methods.filter(({ kind }) => kind === "method").toReversed().map((it) => [it.name, it]));
  });
  const shapeOf = memoize((method: LinkedSymbol) => signatureShape(method, evaluator));
  const concrete = types.filter(({ kind }) => kind !== "interface");
  const havingMethod = Map.groupBy(
    concrete.flatMap((type) => [...methodsOf(type).keys()].map((name) => ({ name, type }))),
    ({ name }) => name,
  );

  return types.filter(({ kind }) => kind === "interface").flatMap((to) => {
    const wanted = [...methodsOf(to).values()];
    // What an interface from outside requires is not known, so nothing can be shown to implement one that embeds it.
    const unknowns = lineageOf(to).filter(({ is }) => is !== "instance");
    const required = unknowns.map((it) => it.is === "external" ? WELL_KNOWN_INTERFACES[it.name] : undefined);
    if (wanted.length === 0 || required.includes(undefined)) return [];
    const [candidates] = sortedBy(wanted.map(({ name }) => havingMethod.get(name) ?? []), ({ length }) => length);
    return candidates.flatMap(({ type: from }): Relation[] => {
      const own = methodsOf(from);
      const fits = (method: LinkedSymbol) => own.has(method.name) && shapeOf(own.get(method.name)!) === shapeOf(method);
      if (!wanted.every(fits) || !required.flat().every((name) => own.has(name!))) return [];
      const overrides = wanted.filter((method) => own.get(method.name) !== method)
        .map((method): Relation => ({ kind: "overrides", from: own.get(method.name)!, to: method }));
      return [{ kind: "implements", from, to }, ...overrides];
    });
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
