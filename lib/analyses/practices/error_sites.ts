/** Finds in one file the types and values that may be errors, and the places where errors may come about. */

import { distinctBy, memoize } from "../../base/collections.ts";
import { type Expr, lastName } from "../../languages/expr.ts";
import { type Call, isTypeKind } from "../../languages/facts.ts";
import type { CodeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol, Unit } from "../../link/units.ts";
import { type Site, siteOf } from "../../link/values.ts";
import { citeCall } from "../calls.ts";
import type { Lookup } from "../lookup.ts";
import { PRACTICES } from "./policy.ts";
import { apiName, isShipped, placeAt } from "./scope.ts";
import type { ErrorSites, Raise } from "./types.ts";

/** Languages in which an error is a value that functions return. */
const RETURNING = new Set(["Go", "Rust"]);
/** Methods that give back the error that they are called on. */
const PASSING_ON = /^(?:with_traceback|initCause|fillInStackTrace)$/;
/** Functions that make an error of the type or variant that their first argument names. */
const MAKING = /^(?:Err|map_err|ok_or|make|new)$/;
const GO_ERROR_METHOD = /\bError\(\) string$/;

/** What one file shows of errors. Which types are errors is known only once all files are put together. */
export function errorSitesIn(unit: Unit, lookup: Lookup, isProduct: boolean): ErrorSites {
  const symbols = unit.symbols;
  const types = symbols.filter(({ kind }) => isTypeKind(kind)).flatMap((type) => lineageOf(type, lookup) ?? []);
  if (!isProduct) return { types, addedBases: [], sentinels: [], thrown: [], returned: [] };
  const isReturning = RETURNING.has(lookup.languageOf(unit));
  return {
    types,
    addedBases: addedErrorBases(unit, lookup),
    sentinels: symbols.filter(({ isTest }) => !isTest).flatMap((symbol) => sentinelOf(symbol, lookup) ?? []),
    thrown: throwsIn(unit, lookup),
    returned: isReturning ? [...creationsIn(unit, lookup), ...sentinelUsesIn(unit, lookup)] : [],
  };
}

function throwsIn(unit: Unit, lookup: Lookup): Raise[] {
  return (unit.facts.throws ?? []).map(({ value, within, ...span }) => {
    const site = { unit, within };
    return { how: "thrown", error: errorThrown(value, site, lookup), ...placeAt(site, span) };
  });
}

/** A caught error that is thrown again comes about elsewhere, so its declared type does not count. */
function errorThrown(thrown: Expr, from: Site, lookup: Lookup): CodeSymbol | string | undefined {
  const { expr, site, symbol } = lookup.origins.follow(thrown, from);
  if (symbol && !symbol.owner && expr.is === "call") return symbol;
  const named = expr.is === "call" ? site.unit.facts.calls[expr.index].callee : expr;
  if (named.is === "member" && PASSING_ON.test(named.name)) {
    return named.of.is === "call" ? errorThrown(named.of, site, lookup) : undefined;
  }
  const own = typeNamed(named, site, lookup) ?? typeNamed(thrown, from, lookup);
  if (own) return own;
  const isConstant = (named.is === "name" || named.is === "member") && /^[A-Z]/.test(named.name);
  if (expr.is !== "call" && !isConstant) return undefined;
  const value = lookup.evaluator.value(expr, site);
  if (value.is === "instance") return value.of;
  const name = apiName(lookup, expr, site)?.replace(/\.new$/, "");
  return name && (/(?:^|\.)[A-Z]\w*$/.test(name) || PRACTICES.errorBases.test(name)) ? name : undefined;
}

/** The type that `expr` names, or that it names a variant of. */
function typeNamed(expr: Expr, site: Site, lookup: Lookup): LinkedSymbol | undefined {
  const symbol = lookup.symbolNamed(expr, site);
  if (symbol && isTypeKind(symbol.kind)) return symbol;
  return symbol?.kind === "constant" && symbol.owner?.kind === "enum" ? symbol.owner : undefined;
}

function lineageOf(symbol: LinkedSymbol, lookup: Lookup): ErrorSites["types"][0] | undefined {
  const outside = errorBasesOf(symbol, lookup);
  const bases = (symbol.definition.bases ?? []).flatMap(({ type, relation }) => {
    const base = lookup.symbolNamed(type, siteOf(symbol)) ?? apiName(lookup, type, siteOf(symbol));
    return base ? { base, isExtended: relation === "extends" } : [];
  });
  return outside.length > 0 || bases.length > 0 ? { symbol, outside, bases } : undefined;
}

function hasErrorMethod(type: LinkedSymbol, { index }: Lookup): boolean {
  return index.membersNamed([type], "Error")?.some(({ signature }) => GO_ERROR_METHOD.test(signature)) ?? false;
}

function errorBasesOf(type: LinkedSymbol, lookup: Lookup): string[] {
  const { unit, definition: { bases = [], decorators = [] } } = type;
  if (lookup.languageOf(unit) === "Go" && hasErrorMethod(type, lookup)) {
    return ["error"];
  }
  const derived = decorators.flatMap((decorator) => {
    const call = decorator.is === "call" ? unit.facts.calls[decorator.index] : undefined;
    return call && lastName(call.callee) === "derive" ? call.args : [];
  });
  return [...bases.map((base) => base.type), ...derived]
    .flatMap((expr) => apiName(lookup, expr, siteOf(type)) ?? []).filter((name) => PRACTICES.errorBases.test(name));
}

/** `impl Error for Failure`, `extension Failure: Error`. */
function addedErrorBases(unit: Unit, lookup: Lookup): ErrorSites["addedBases"] {
  return (unit.facts.addedBases ?? []).flatMap(({ owner, type, within }) => {
    const base = apiName(lookup, type, { unit, within });
    const symbol = base && PRACTICES.errorBases.test(base) && lookup.symbolNamed(owner, { unit, within });
    return symbol ? { symbol, base } : [];
  });
}

function isMadeOnce({ kind, definition: { value, isStatic } }: LinkedSymbol): boolean {
  return value?.is === "call" && (kind !== "field" || isStatic === true) && !isTypeKind(kind);
}

function sentinelOf(symbol: LinkedSymbol, lookup: Lookup): ErrorSites["sentinels"][0] | undefined {
  const { value } = symbol.definition;
  if (value?.is !== "call" || !isMadeOnce(symbol) || symbol.name === "_") return undefined;
  const [call, site] = [symbol.unit.facts.calls[value.index], siteOf(symbol)];
  const isMade = makesError(call, site, lookup);
  const type = isMade ? undefined : typeNamed(call.callee, site, lookup);
  return isMade || type ? { symbol, type, message: lookup.origins.text(call.args[0], site) } : undefined;
}

function makesError({ callee, form }: Call, site: Site, lookup: Lookup): boolean {
  const name = apiName(lookup, callee, site) ?? "";
  return PRACTICES.errorMakers.test(name) || (form === "new" && PRACTICES.errorBases.test(name));
}

/** Literals, conversions and variants of a type. Go's `var _ error = T{}` only asserts that it is an error. */
function creationsIn(unit: Unit, lookup: Lookup): Raise[] {
  const isGo = lookup.languageOf(unit) === "Go";
  const mayBeError = memoize((type: LinkedSymbol) => !isGo || type.definition.bases || hasErrorMethod(type, lookup));
  const raises = unit.facts.calls.flatMap((call) => {
    const site = { unit, within: call.within };
    const around = unit.symbolAt(call.within);
    if (!around || around.name === "_" || around.isTest) return [];
    const made = MAKING.test(lastName(call.callee) ?? "") ? call.args[0] : call.callee;
    const error = made?.is === "self" ? around.owner : made && typeNamed(made, site, lookup);
    return error && mayBeError(error)
      ? { how: "created" as const, error, ...placeAt(site, citeCall({ call, site })) }
      : [];
  });
  return distinctBy(raises, ({ error, cite }) => `${error.id} ${cite.start}`);
}

function sentinelUsesIn(unit: Unit, lookup: Lookup): Raise[] {
  const isCandidate = (expr: Expr) => expr.is === "member" || (expr.is === "name" && expr.local === undefined);
  const used = (how: Raise["how"], values: readonly Expr[], site: Site) =>
    values.filter(isCandidate).flatMap((expr): Raise[] => {
      const error = lookup.symbolNamed(expr, site);
      if (!error || !isMadeOnce(error) || !("line" in expr) || !isShipped(site)) return [];
      return [{ how, error, ...placeAt(site, { start: expr.line, end: expr.line }) }];
    });
  return [
    ...unit.facts.functions.flatMap(({ results, within }) => used("returned", results, { unit, within })),
    ...unit.facts.calls.filter(({ args }) => args.some(isCandidate)).flatMap((call) => {
      const site = { unit, within: call.within };
      return makesError(call, site, lookup) ? used("wrapped", call.args, site) : [];
    }),
  ];
}
