/** Finds the error types and sentinels of the product, and the places where errors come about. */

import { distinctBy, memoizeWeakly } from "../../base/collections.ts";
import { type Expr, lastName } from "../../languages/expr.ts";
import { type Call, isTypeKind } from "../../languages/facts.ts";
import { callsIn, citeCall, type Survey } from "../linker/survey.ts";
import { type LinkedSymbol, symbolsOf, type Unit } from "../linker/units.ts";
import { type Site, siteOf } from "../linker/values.ts";
import type { CodeSymbol } from "../types.ts";
import { PRACTICES } from "./policy.ts";
import { apiName, inSourceOrder, isShipped, placeAt } from "./scope.ts";
import type { Errors, ErrorType, Raise, Sentinel } from "./types.ts";

/** Languages in which an error is a value that functions return. */
const RETURNING = new Set(["Go", "Rust"]);
/** Methods that give back the error that they are called on. */
const PASSING_ON = /^(?:with_traceback|initCause|fillInStackTrace)$/;
/** Functions that make an error of the type or variant that their first argument names. */
const MAKING = /^(?:Err|map_err|ok_or|make|new)$/;
const GO_ERROR_METHOD = /\bError\(\) string$/;

/** The errors of these files. */
export function findErrors(survey: Survey, units: readonly Unit[]): Errors {
  const symbols = units.flatMap(symbolsOf).filter(({ isTest }) => !isTest);
  const thrown = units.flatMap((unit) => throwsIn(unit, survey));
  const types = errorTypes(symbols, new Set(thrown.map(({ error }) => error)), survey);
  const known = new Set(types.map(({ symbol }) => symbol));
  const sentinels = symbols.flatMap((symbol) => sentinelOf(symbol, known, survey) ?? []);
  const values = new Set(sentinels.map(({ symbol }) => symbol));
  const returned = units.filter((unit) => RETURNING.has(survey.languageOf(unit)))
    .flatMap((unit) => [...creationsIn(unit, known, survey), ...sentinelUsesIn(unit, values, survey)]);
  return { types, sentinels, raises: inSourceOrder([...thrown, ...returned]) };
}

function throwsIn(unit: Unit, survey: Survey): Raise[] {
  return (unit.facts.throws ?? []).map(({ value, within, ...span }) => {
    const site = { unit, within };
    return { how: "thrown", error: errorThrown(value, site, survey), ...placeAt(site, span) };
  });
}

/** A caught error that is thrown again comes about elsewhere, so its declared type does not count. */
function errorThrown(thrown: Expr, from: Site, survey: Survey): CodeSymbol | string | undefined {
  const { expr, site, symbol } = survey.origins.follow(thrown, from);
  if (symbol && !symbol.owner && expr.is === "call") return symbol;
  const named = expr.is === "call" ? site.unit.facts.calls[expr.index].callee : expr;
  if (named.is === "member" && PASSING_ON.test(named.name)) {
    return named.of.is === "call" ? errorThrown(named.of, site, survey) : undefined;
  }
  const own = typeNamed(named, site, survey) ?? typeNamed(thrown, from, survey);
  if (own) return own;
  const isConstant = (named.is === "name" || named.is === "member") && /^[A-Z]/.test(named.name);
  if (expr.is !== "call" && !isConstant) return undefined;
  const value = survey.origins.evaluator.value(expr, site);
  if (value.is === "instance") return value.of;
  const name = apiName(survey, expr, site)?.replace(/\.new$/, "");
  return name && (/(?:^|\.)[A-Z]\w*$/.test(name) || PRACTICES.errorBases.test(name)) ? name : undefined;
}

/** The type that `expr` names, or that it names a variant of. */
function typeNamed(expr: Expr, site: Site, survey: Survey): LinkedSymbol | undefined {
  const symbol = survey.symbolNamed(expr, site);
  if (symbol && isTypeKind(symbol.kind)) return symbol;
  return symbol?.kind === "constant" && symbol.owner?.kind === "enum" ? symbol.owner : undefined;
}

/** A type is an error if it derives from one, or if the code throws it or a type derived from it. */
function errorTypes(symbols: readonly LinkedSymbol[], thrown: ReadonlySet<unknown>, survey: Survey): ErrorType[] {
  const types = symbols.filter(({ kind }) => isTypeKind(kind));
  const added = addedErrorBases(new Set(types.map(({ unit }) => unit)), survey);
  const outsideOf = (type: LinkedSymbol) => errorBasesOf(type, survey).concat(added.get(type) ?? []);
  const isRoot = (type: LinkedSymbol) => outsideOf(type).length > 0 || (thrown.has(type) && type.kind !== "interface");
  const isError = (type: LinkedSymbol) =>
    isRoot(type) || (type.definition.bases !== undefined && survey.ancestry(type).some(isRoot));
  return types.filter(isError).map((symbol) => {
    const written = (symbol.definition.bases ?? []).flatMap(({ type, relation }): (CodeSymbol | string)[] => {
      const own = survey.symbolNamed(type, siteOf(symbol));
      const base = own ?? apiName(survey, type, siteOf(symbol));
      return base && (relation === "extends" || (own && isError(own))) ? [base] : [];
    });
    return { symbol, bases: [...new Set([...written, ...outsideOf(symbol)])] };
  });
}

function errorBasesOf(type: LinkedSymbol, survey: Survey): string[] {
  const { unit, definition: { bases = [], decorators = [] }, members } = type;
  if (survey.languageOf(unit) === "Go" && members.some(({ signature }) => GO_ERROR_METHOD.test(signature))) {
    return ["error"];
  }
  const derived = decorators.flatMap((decorator) => {
    const call = decorator.is === "call" ? unit.facts.calls[decorator.index] : undefined;
    return call && lastName(call.callee) === "derive" ? call.args : [];
  });
  return [...bases.map((base) => base.type), ...derived]
    .flatMap((expr) => apiName(survey, expr, siteOf(type)) ?? []).filter((name) => PRACTICES.errorBases.test(name));
}

/** `impl Error for Failure`, `extension Failure: Error`. */
function addedErrorBases(units: ReadonlySet<Unit>, survey: Survey): Map<LinkedSymbol, string> {
  return new Map([...units].flatMap((unit) =>
    (unit.facts.addedBases ?? []).flatMap(({ owner, type, within }) => {
      const name = apiName(survey, type, { unit, within });
      const symbol = name && PRACTICES.errorBases.test(name) && survey.symbolNamed(owner, { unit, within });
      return symbol ? [[symbol, name] as const] : [];
    })
  ));
}

function sentinelOf(symbol: LinkedSymbol, types: ReadonlySet<CodeSymbol>, survey: Survey): Sentinel | undefined {
  const { value, isStatic } = symbol.definition;
  if (value?.is !== "call" || (symbol.kind === "field" && !isStatic) || isTypeKind(symbol.kind)) return undefined;
  const [call, site] = [symbol.unit.facts.calls[value.index], siteOf(symbol)];
  const isError = types.has(typeNamed(call.callee, site, survey)!) || makesError(call, site, survey);
  return isError && symbol.name !== "_" ? { symbol, message: survey.origins.text(call.args[0], site) } : undefined;
}

function makesError({ callee, form }: Call, site: Site, survey: Survey): boolean {
  const name = apiName(survey, callee, site) ?? "";
  return PRACTICES.errorMakers.test(name) || (form === "new" && PRACTICES.errorBases.test(name));
}

/** The names of some definitions and of their members, by which calls are picked out before any is resolved. */
const namesOf = memoizeWeakly((symbols: ReadonlySet<CodeSymbol>) =>
  new Set([...symbols].flatMap((symbol) => [symbol, ...symbol.members]).map(({ name }) => name))
);

/** Literals, conversions and variants of an error type. Go's `var _ error = T{}` only asserts that it is one. */
function creationsIn(unit: Unit, types: ReadonlySet<CodeSymbol>, survey: Survey): Raise[] {
  const names = namesOf(types);
  const calls = callsIn(unit, (name) => MAKING.test(name) || name === "" || names.has(name));
  const raises = calls.flatMap(({ call, site }) => {
    const made = MAKING.test(lastName(call.callee) ?? "") ? call.args[0] : call.callee;
    const place = placeAt(site, citeCall({ call, site }));
    const error = made?.is === "self" ? place.within?.owner : made && typeNamed(made, site, survey);
    const isAssertion = !place.within || place.within.name === "_";
    return error && types.has(error) && isShipped(site) && !isAssertion
      ? { how: "created" as const, error, ...place }
      : [];
  });
  return distinctBy(raises, ({ error, cite }) => `${error.id} ${cite.start}`);
}

function sentinelUsesIn(unit: Unit, sentinels: ReadonlySet<CodeSymbol>, survey: Survey): Raise[] {
  const names = namesOf(sentinels);
  const isCandidate = (expr: Expr) => names.has(lastName(expr) ?? "");
  const used = (how: Raise["how"], values: readonly Expr[], site: Site) =>
    values.filter(isCandidate).flatMap((expr): Raise[] => {
      const error = survey.symbolNamed(expr, site);
      if (!error || !sentinels.has(error) || !("line" in expr) || !isShipped(site)) return [];
      return [{ how, error, ...placeAt(site, { start: expr.line, end: expr.line }) }];
    });
  return [
    ...unit.facts.functions.flatMap(({ results, within }) => used("returned", results, { unit, within })),
    ...unit.facts.calls.filter(({ args }) => args.some(isCandidate)).flatMap((call) => {
      const site = { unit, within: call.within };
      return makesError(call, site, survey) ? used("wrapped", call.args, site) : [];
    }),
  ];
}
