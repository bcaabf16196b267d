/** Tells an optional base path: a setting or variable that is empty unless the deployment sets it. */

import { type Expr, lastName } from "../../languages/expr.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import type { Invocation, Term } from "./term.ts";

/** The functions that give a setting by its key, or else the default that follows. */
const GETTER = /^(?:get|getattr|fetch|(?:get_?)?(?:env|config|setting)\w*|str)$/i;
/** Go's gives `""` for a variable that is not set. */
const GO_GETTER = "os.Getenv";
const DEEPEST = 8;

const isEmptyText = (expr: Expr | undefined) => expr?.is === "text" && expr.value === "";

/** Whether a value that is no constant is empty by default. */
export function isEmptyByDefault(term: Term, depth = 0): boolean {
  if (depth > DEEPEST) return false;
  const { expr, site, symbol } = term.tracer.origins.follow(term.expr, term.site);
  if (symbol && isEmptyText(expr)) return true;
  const { origin } = term;
  const isEmpty = (inner: Term) => isEmptyText(inner.origin.expr) || isEmptyByDefault(inner, depth + 1);
  if (origin.expr.is === "either") {
    const { options, isFallback } = origin.expr;
    return (isFallback ? options.slice(-1) : options).some((option) => isEmpty(origin.beside(option)));
  }
  if (expr.is === "name" && expr.local !== undefined && isEmptyText(site.unit.body.locals[expr.local].values[0])) {
    return true;
  }
  const { call } = origin;
  if (call) return givesEmpty(call, (inner) => isEmptyByDefault(inner, depth + 1));
  const setting = term.tracer.settingOf(origin);
  if (setting) return isEmpty(setting);
  return origin.symbol?.kind === "field" && startsEmpty(origin.symbol);
}

function givesEmpty(call: Invocation, isEmpty: (term: Term) => boolean): boolean {
  const { args, callee, receiver, name = "" } = call;
  const fallback = call.option("default") ?? (args.length > 1 ? args.at(-1) : undefined);
  if (GETTER.test(name) && isEmptyText(fallback?.origin.expr)) return true;
  const { value } = callee;
  if (value.is === "external" && value.name === GO_GETTER) return true;
  if (args.length === 0 && callee.results.length > 0) return callee.results.every(isEmpty);
  // Adding or trimming slashes leaves an empty path empty.
  const addsNothing = ({ expr }: Term) => expr.is === "unknown" || (expr.is === "text" && /^\/?$/.test(expr.value));
  const given = args.filter((arg) => !addsNothing(arg));
  const subject = given.length === 0 && value.is !== "symbols" ? receiver : given.length === 1 ? given[0] : undefined;
  return subject !== undefined && isEmpty(subject);
}

/** Whether the file of a field makes its struct with nothing in that field. */
function startsEmpty({ unit, name, owner }: LinkedSymbol): boolean {
  return unit.body.calls.some(({ form, callee, named = [] }) =>
    form === "literal" && lastName(callee) === owner?.name &&
    named.some(([key, value]) => key === name && isEmptyText(value))
  );
}
