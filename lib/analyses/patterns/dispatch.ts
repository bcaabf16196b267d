/** Patterns of choosing what runs: implementations, registries, middleware, wrappers and events. */

import type { Cite } from "../../base/cite.ts";
import { memoize, memoizeWeakly } from "../../base/collections.ts";
import { sortedSet } from "../../base/order.ts";
import { type Expr, lastName } from "../../languages/expr.ts";
import { type Call, type FunctionFacts, isCallableKind, isTypeKind } from "../../languages/facts.ts";
import { type CodeSymbol, referencesWhere } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import type { Codebase } from "../codebase.ts";
import { productFiles, productSymbols } from "../product.ts";
import { type Centre, type Finder, instanceAt, merged, withinFiles } from "./finder.ts";
import { type Body, closuresOf, localOf } from "./shapes.ts";

const FEWEST_ENTRIES = 3;
const STORES = /^(?:add|append|insert|push|put|set|setdefault|Add|Store)$/;
const CONTINUATION = /^(?:\$?next|call_next|get_response)$/;
const SUBSCRIBES = /^(?:on|once|addListener|addEventListener|subscribe)$/i;
const PUBLISHES = /^(?:emit|publish|dispatch|trigger|fire|send)$/i;
/** Streams and the DOM have these too, so a shared name shows no shared emitter. */
const COMMON_EVENT = /^(?:change|click|close|data|end|error|message)$/;
const CHANNEL = /^(?:signal|EventEmitter|Subject|EventBus|mitt)$/i;

/** For each type of the product, the types of the product that override its methods. */
export const implementersOf: (codebase: Codebase) => ReadonlyMap<CodeSymbol, CodeSymbol[]> = memoizeWeakly(
  (codebase: Codebase) => {
    const own = productSymbols(codebase);
    const isBase = memoize((type: CodeSymbol) => own.has(type) && type.members.some(({ kind }) => kind === "method"));
    const implementers = new Map<CodeSymbol, Set<CodeSymbol>>();
    for (const { kind, from, to } of codebase.relations) {
      const [type, base] = kind === "overrides" ? [from.owner, to.owner] : kind === "implements" ? [from, to] : [];
      const isConcrete = type !== undefined && type.kind !== "interface" && !from.name.startsWith("__");
      if (isConcrete && own.has(type) && base && isBase(base)) {
        implementers.set(base, (implementers.get(base) ?? new Set()).add(type));
      }
    }
    return new Map(implementers.entries().map(([base, types]) => [base, [...types]]));
  },
);

/** Types that at least two others can stand in for. */
export const implementations: Finder = {
  gather: (_, codebase) =>
    [...implementersOf(codebase)]
      .filter(([, types]) => types.length >= 2).map(([base, types]) => instanceAt(base, types)),
};

/** Variables whose value lists the project's functions or types. */
export const tables: Finder<Centre> = withinFiles((file) =>
  file.symbols.flatMap((symbol) => {
    const { value } = symbol.definition;
    if (!value || symbol.name === "default" || isTypeKind(symbol.kind) || symbol.name.startsWith("__")) return [];
    const entries = entriesOf(value.is === "instance" ? value.value ?? value : value);
    const parts = entries.flatMap((entry) => file.referent(symbol, entry) ?? [])
      .filter(({ kind }) => isTypeKind(kind) || isCallableKind(kind));
    return new Set(parts).size >= FEWEST_ENTRIES && 2 * parts.length > entries.length ? { symbol, parts } : [];
  })
);

/** A key that repeats its value's name only gathers exports. */
function entriesOf(value: Expr): Expr[] {
  if (value.is === "list") return value.items;
  return value.is === "record" ? value.fields.filter(([key, it]) => key !== lastName(it)).map(([, it]) => it) : [];
}

/** Functions that add their argument to a collection that outlives the call, where that is code or is "registered". */
export const registrars: Finder<Centre> = withinFiles(({ bodies }) =>
  bodies.flatMap(({ symbol, calls, code, parameters, results }) => {
    const stored = calls.flatMap(({ callee, args }) => {
      const collection = callee.is === "member" && STORES.test(callee.name) && collectionOf(callee.of, code.calls);
      const local = args.map(localOf).findLast((index) => parameters.includes(index!));
      if (!collection || local === undefined) return [];
      const isCode = code.locals[local].type?.is === "function" || results.some((result) => localOf(result) === local);
      return /^register/i.test(symbol.name) ||
          (isCode && /^(?:f|fn|func|callback|handler|listener)$/.test(code.locals[local].name))
        ? collection
        : [];
    });
    return stored.length > 0 ? { symbol, parts: stored } : [];
  })
);

/** Functions that files call as they load, to make themselves known. */
export const loadTimeRegistrars: Finder = {
  gather(_, codebase) {
    const calls = referencesWhere(
      codebase,
      (to, from, kind) =>
        kind === "call" && (!from || (from.name === "init" && from.kind === "function")) &&
        /^register/i.test(to.name) && productSymbols(codebase).has(to),
      productFiles(codebase).map(({ path }) => path),
    );
    return merged(calls.map(({ to, path }) => ({ symbol: to, parts: [path] })))
      .filter(({ parts }) => parts.length >= FEWEST_ENTRIES);
  },
};

/** The field or global that an expression reaches into. */
function collectionOf(expr: Expr, calls: readonly Call[]): string | undefined {
  if (expr.is === "element") return collectionOf(expr.of, calls);
  if (expr.is !== "call") return localOf(expr) === undefined ? lastName(expr) : undefined;
  const { callee } = calls[expr.index];
  return callee.is === "member" && callee.of.is !== "call" ? collectionOf(callee.of, calls) : undefined;
}

/** Functions that pass a request on to the next step, or make such a function; and the guards of routes. */
export const middleware: Finder<CodeSymbol> = {
  inFile: ({ bodies }) => bodies.filter(passesOn).map(({ symbol }) => symbol),
  gather(passing, codebase) {
    const isInjected = (symbol: CodeSymbol) => codebase.usesOf(symbol).some(({ kind }) => kind === "injection");
    const guards = codebase.routes.filter(({ role }) => role === "product").flatMap(({ guards }) => guards)
      .flatMap(({ symbol }) => symbol && productSymbols(codebase).has(symbol) && !isInjected(symbol) ? symbol : []);
    const all = new Set([...passing, ...guards]);
    return [...all].filter(({ owner }) => !owner || !all.has(owner)).map((symbol) => instanceAt(symbol));
  },
};

function passesOn(body: Body): boolean {
  const closures = closuresOf(body);
  return body.calls.some(({ callee, args }) => {
    const index = localOf(callee.is === "member" ? callee.of : callee);
    const takes = ({ parameters }: Pick<FunctionFacts, "parameters">) => parameters.includes(index!);
    if (index === undefined) return false;
    if (callee.is !== "member") {
      return CONTINUATION.test(body.code.locals[index].name) &&
        [body, ...closures].some((it) => takes(it) && (it.parameters.length > 1 || closures.length > 0));
    }
    if (callee.name === "Next") return args.length === 0 && closures.some((it) => takes(it) && !it.returns);
    // One that returns another type of handler than it takes is an adapter.
    const [given, returned] = [body.code.locals[index].type, body.returns].map((type) => type && lastName(type));
    return callee.name === "ServeHTTP" && takes(body) && closures.length > 0 && given === returned;
  });
}

/** Functions that take a function and return another, which hands its own arguments to the first. */
export const wrappers: Finder<Centre> = withinFiles(({ bodies }) =>
  bodies.filter((body) => wraps(body) && !passesOn(body)).map(({ symbol }) => ({ symbol, parts: [] }))
);

function wraps(body: Body): boolean {
  const wrapped = body.parameters.find((index) => body.code.locals[index].name !== "self");
  const forwarded = body.calls.flatMap(({ callee, args }) =>
    wrapped !== undefined && localOf(callee) === wrapped ? args : []
  );
  return forwarded.some((arg) => closuresOf(body).some(({ parameters }) => parameters.includes(localOf(arg)!)));
}

/** Event names that the product both publishes and subscribes to. */
export const namedEvents: Finder<{ role: "publish" | "subscribe"; name: string; cite: Cite }> = {
  inFile: ({ path, code }) =>
    code.calls.flatMap(({ callee, args: [name, handler], end }) => {
      if (callee.is !== "member" || name?.is !== "text" || COMMON_EVENT.test(name.value)) return [];
      const role = PUBLISHES.test(callee.name) ? "publish" : handler && SUBSCRIBES.test(callee.name) && "subscribe";
      return role ? { role, name: name.value, cite: { path, start: callee.line, end } } : [];
    }),
  gather: (mentions) =>
    [...Map.groupBy(mentions, ({ name }) => name)].flatMap(([name, own]) => {
      const { publish, subscribe } = Object.groupBy(own, ({ role }) => role);
      if (!publish || !subscribe) return [];
      return { name, parts: sortedSet(subscribe.map(({ cite }) => cite.path)), cite: publish[0].cite };
    }),
};

/** Variables that hold a signal or an emitter, and the functions that send on them. */
export const signals: Finder<Centre> = {
  inFile(file) {
    const isChannel = ({ unit, definition: { value } }: LinkedSymbol) =>
      value?.is === "call" && CHANNEL.test(lastName(unit.facts.calls[value.index].callee) ?? "");
    return file.bodies.flatMap(({ symbol, calls }) =>
      calls.flatMap(({ callee }) => {
        const isSending = callee.is === "member" && PUBLISHES.test(callee.name);
        const channel = isSending ? file.referent(symbol, callee.of) : undefined;
        return file.isProduct(channel) && isChannel(channel) ? { symbol: channel, parts: [symbol.qualifiedName] } : [];
      })
    );
  },
  gather: merged,
};
