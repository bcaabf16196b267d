/** Finds the uses of outside APIs that `policies/practices.json` knows the purpose of. */

import type { Span } from "../../base/cite.ts";
import { distinctBy, memoize, memoizeRecent } from "../../base/collections.ts";
import { childrenOf, type Expr } from "../../languages/expr.ts";
import type { Unit } from "../../link/units.ts";
import { type Site, siteOf } from "../../link/values.ts";
import { citeCall } from "../calls.ts";
import type { Lookup } from "../lookup.ts";
import { PRACTICES, type Topic } from "./policy.ts";
import { apiName, inSourceOrder, isShipped, isWrittenIn, placeAt } from "./scope.ts";
import type { LogCall, Quality, Signal } from "./types.ts";

/** An expression that may name something outside. */
interface Naming {
  expr: Expr;
  site: Site;
  span: Span;
  isCall?: true;
}

const RULES = Object.entries(PRACTICES.apis).flatMap(([topic, kinds]) =>
  Object.entries(kinds).flatMap(([kind, written]) =>
    Object.entries(written).map(([language, names]) => ({ topic: topic as Topic, kind, language, names }))
  )
);

/** A codebase repeats few names many times. The bound keeps a server's memory flat all the same. */
const meaningsIn = memoize((language: string) => memoizeRecent((name: string) => meaningOf(name, language), 20_000));

/** The signals and the log calls of a file. A line counts once for each API. */
export function signalsIn(unit: Unit, lookup: Lookup): Pick<Quality, "signals" | "logCalls"> {
  const signals = keywordsIn(unit);
  const logCalls: LogCall[] = [];
  const meanings = meaningsIn(lookup.languageOf(unit));
  for (const { expr, site, span, isCall } of namingsIn(unit)) {
    const name = isShipped(site) && apiName(lookup, expr, site);
    if (!name) continue;
    const { purposes, log, madeLog } = meanings(name);
    for (const purpose of purposes) signals.push({ ...purpose, ...placeAt(site, span) });
    const logged = madeLog && lookup.outsideName(expr, site)!.endsWith("()") ? madeLog : log;
    if (logged && isCall) logCalls.push({ ...logged, ...placeAt(site, span) });
  }
  return {
    signals: inSourceOrder(distinctBy(signals, ({ topic, api, cite }) => `${topic} ${api} ${cite.path} ${cite.start}`)),
    logCalls: inSourceOrder(logCalls),
  };
}

function meaningOf(name: string, language: string) {
  // Rust and Ruby construct through `new`.
  const api = name.replace(/\.new$/, "");
  const purposes = RULES.filter((rule) => isWrittenIn(rule.language, language) && rule.names.test(api))
    .map(({ topic, kind }) => ({ topic, kind, api }));
  const maker = PRACTICES.logging.find((it) => it.calledAt && isWrittenIn(it.in, language) && it.loggers.test(name));
  return { purposes, log: logOf(name, language), madeLog: maker && { library: maker.library, level: maker.calledAt! } };
}

function logOf(name: string, language: string): Pick<LogCall, "library" | "level"> | undefined {
  const dot = name.lastIndexOf(".");
  const [logger, method] = [name.slice(0, Math.max(dot, 0)), name.slice(dot + 1).toLowerCase()];
  const rule = PRACTICES.logging.find((it) => isWrittenIn(it.in, language) && it.loggers.test(logger));
  const level = rule && Object.keys(PRACTICES.levels).find((level) => PRACTICES.levels[level].test(method));
  return level ? { library: rule.library, level } : undefined;
}

function keywordsIn(unit: Unit): Signal[] {
  return (unit.facts.concurrency ?? []).map(({ keyword, within, ...span }) => ({
    topic: "concurrency",
    kind: PRACTICES.keywords[keyword],
    api: `${keyword} (keyword)`,
    ...placeAt({ unit, within }, span),
  }));
}

/** Each callee, and each name in a base, a decorator or the type of a field or variable. */
function* namingsIn(unit: Unit): Generator<Naming> {
  for (const call of unit.facts.calls) {
    const site = { unit, within: call.within };
    yield { expr: call.callee, site, span: citeCall({ call, site }), isCall: true };
    // Go's `new(T)` makes a `T`, as `&T{}` does.
    if (call.callee.is === "name" && call.callee.name === "new" && call.args[0]) yield* namesIn(call.args[0], site);
  }
  for (const symbol of unit.symbols) {
    const { type, bases = [], decorators = [] } = symbol.definition;
    const held = type && symbol.kind !== "type" ? [type] : [];
    for (const expr of [held, bases.map((base) => base.type), decorators].flat()) {
      yield* namesIn(expr, siteOf(symbol));
    }
  }
  const parameters = new Set(unit.facts.functions.flatMap(({ parameters }) => parameters));
  for (const [index, { type, decorators = [], within }] of unit.facts.locals.entries()) {
    // A parameter only passes on what is made elsewhere, but its annotations are at work where they stand.
    for (const expr of parameters.has(index) ? decorators : [type ?? []].flat()) yield* namesIn(expr, { unit, within });
  }
}

function* namesIn(expr: Expr, site: Site): Generator<Naming> {
  if (expr.is === "name" || expr.is === "member") yield { expr, site, span: { start: expr.line, end: expr.line } };
  else for (const child of childrenOf(expr)) yield* namesIn(child, site);
}
