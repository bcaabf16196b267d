/** Patterns of choosing what runs: implementations, registries, middleware, wrappers and events. */

import { sortedSet } from "../../base/order.ts";
import { type Expr, lastName } from "../../languages/expr.ts";
import { type Call, type FunctionFacts, isCallableKind, isTypeKind } from "../../languages/facts.ts";
import { productFiles } from "../product.ts";
import type { Codebase, CodeSymbol } from "../types.ts";
import { type Body, closuresOf, type Instance, instanceAt, localOf, type Shapes } from "./shapes.ts";

const FEWEST_ENTRIES = 3;
const STORES = /^(?:add|append|insert|push|put|set|setdefault|Add|Store)$/;
const CONTINUATION = /^(?:\$?next|call_next|get_response)$/;
const SUBSCRIBES = /^(?:on|once|addListener|addEventListener|subscribe)$/i;
const PUBLISHES = /^(?:emit|publish|dispatch|trigger|fire|send)$/i;
/** Streams and the DOM have these too, so a shared name shows no shared emitter. */
const COMMON_EVENT = /^(?:change|click|close|data|end|error|message)$/;
const CHANNEL = /^(?:signal|EventEmitter|Subject|EventBus|mitt)$/i;

/** For each type of the product, the types of the product that override its methods. */
export function implementersOf(
  codebase: Codebase,
  isOwn: (symbol: CodeSymbol) => boolean,
): Map<CodeSymbol, CodeSymbol[]> {
  const pairs = codebase.relations.flatMap(({ kind, from, to }) => {
    const [type, base] = kind === "overrides" ? [from.owner, to.owner] : kind === "implements" ? [from, to] : [];
    const isConcrete = type !== undefined && type.kind !== "interface" && !from.name.startsWith("__");
    return isConcrete && base?.members.some(({ kind }) => kind === "method") && isOwn(type) && isOwn(base)
      ? { type, base }
      : [];
  });
  return new Map(
    [...Map.groupBy(pairs, ({ base }) => base)].map(([base, own]) => [base, [...new Set(own.map(({ type }) => type))]]),
  );
}

/** Types that at least two others can stand in for. */
export function implementations(shapes: Shapes): Instance[] {
  return [...implementersOf(shapes.codebase, (symbol) => shapes.has(symbol))]
    .filter(([, types]) => types.length >= 2).map(([base, types]) => instanceAt(base, types));
}

/** Variables whose value lists the project's functions or types. */
export function tables(shapes: Shapes): Instance[] {
  return shapes.symbols.flatMap((symbol) => {
    const value = shapes.definitionOf(symbol)?.value;
    if (!value || symbol.name === "default" || isTypeKind(symbol.kind) || symbol.name.startsWith("__")) return [];
    const entries = entriesOf(value.is === "instance" ? value.value ?? value : value);
    const named = entries.flatMap((entry) => shapes.referent(symbol, entry) ?? [])
      .filter(({ kind }) => isTypeKind(kind) || isCallableKind(kind));
    return new Set(named).size >= FEWEST_ENTRIES && 2 * named.length > entries.length ? instanceAt(symbol, named) : [];
  });
}

/** A key that repeats its value's name only gathers exports. */
function entriesOf(value: Expr): Expr[] {
  if (value.is === "list") return value.items;
  return value.is === "record" ? value.fields.filter(([key, it]) => key !== lastName(it)).map(([, it]) => it) : [];
}

/** Functions that add their argument to a collection that outlives the call, where that is code or is "registered". */
export function registrars(shapes: Shapes): Instance[] {
  return [...shapes.bodies.values()].flatMap((body) => {
    const { symbol, calls, code, parameters, results } = body;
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
    return stored.length > 0 ? instanceAt(symbol, stored) : [];
  });
}

/** Functions that files call as they load, to make themselves known. */
export function loadTimeRegistrars(shapes: Shapes): Instance[] {
  const product = new Set(productFiles(shapes.codebase).map(({ path }) => path));
  const calls = shapes.codebase.calls.filter(({ from, to, path }) =>
    (!from || (from.name === "init" && from.kind === "function")) && /^register/i.test(to.name) && product.has(path) &&
    shapes.has(to)
  );
  return [...Map.groupBy(calls, ({ to }) => to)].map(([to, own]) => instanceAt(to, own.map(({ path }) => path)))
    .filter(({ parts }) => parts.length >= FEWEST_ENTRIES);
}

/** The field or global that an expression reaches into. */
function collectionOf(expr: Expr, calls: readonly Call[]): string | undefined {
  if (expr.is === "element") return collectionOf(expr.of, calls);
  if (expr.is !== "call") return localOf(expr) === undefined ? lastName(expr) : undefined;
  const { callee } = calls[expr.index];
  return callee.is === "member" && callee.of.is !== "call" ? collectionOf(callee.of, calls) : undefined;
}

/** Functions that pass a request on to the next step, or make such a function; and the guards of routes. */
export function middleware(shapes: Shapes): Instance[] {
  const passing = [...shapes.bodies.values()].filter(passesOn).map(({ symbol }) => symbol);
  const injected = new Set(shapes.codebase.uses.filter(({ kind }) => kind === "injection").map(({ to }) => to));
  const guards = shapes.codebase.routes.filter(({ role }) => role === "product").flatMap(({ guards }) => guards)
    .flatMap(({ symbol }) => shapes.has(symbol) && !injected.has(symbol) ? symbol : []);
  const all = new Set([...passing, ...guards]);
  return [...all].filter(({ owner }) => !owner || !all.has(owner)).map((symbol) => instanceAt(symbol));
}

function passesOn(body: Body): boolean {
  const closures = closuresOf(body);
  return body.calls.some(({ callee, args }) => {
    const index = localOf(callee.is === "member" ? callee.of : callee);
    const takes = ({ parameters }: FunctionFacts) => parameters.includes(index!);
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
export function wrappers(shapes: Shapes): Instance[] {
  const wraps = (body: Body) => {
    const wrapped = body.parameters.find((index) => body.code.locals[index].name !== "self");
    const forwarded = body.calls.flatMap(({ callee, args }) =>
      wrapped !== undefined && localOf(callee) === wrapped ? args : []
    );
    return forwarded.some((arg) => closuresOf(body).some(({ parameters }) => parameters.includes(localOf(arg)!)));
  };
  return [...shapes.bodies.values()].filter((body) => wraps(body) && !passesOn(body)).map(({ symbol }) =>
    instanceAt(symbol)
  );
}

/** Event names that the product both publishes and subscribes to. */
export function namedEvents(shapes: Shapes): Instance[] {
  const mentions = productFiles(shapes.codebase).flatMap(({ path }) =>
    shapes.codeOf({ path }).calls.flatMap(({ callee, args: [name, handler], end }) => {
      if (callee.is !== "member" || name?.is !== "text" || COMMON_EVENT.test(name.value)) return [];
      const role = PUBLISHES.test(callee.name) ? "publish" : handler && SUBSCRIBES.test(callee.name) && "subscribe";
      return role ? { role, name: name.value, cite: { path, start: callee.line, end } } : [];
    })
  );
  return [...Map.groupBy(mentions, ({ name }) => name)].flatMap(([name, own]) => {
    const { publish, subscribe } = Object.groupBy(own, ({ role }) => role);
    if (!publish || !subscribe) return [];
    return { name, parts: sortedSet(subscribe.map(({ cite }) => cite.path)), cite: publish[0].cite };
  });
}

/** Variables that hold a signal or an emitter, and the functions that send on them. */
export function signals(shapes: Shapes): Instance[] {
  const isChannel = (symbol: CodeSymbol) => {
    const value = shapes.has(symbol) ? shapes.definitionOf(symbol)?.value : undefined;
    return value?.is === "call" && CHANNEL.test(lastName(shapes.codeOf(symbol).calls[value.index].callee) ?? "");
  };
  const sendings = [...shapes.bodies.values()].flatMap(({ symbol, calls }) =>
    calls.flatMap(({ callee }) => {
      const channel = callee.is === "member" && PUBLISHES.test(callee.name) && shapes.referent(symbol, callee.of);
      return channel && isChannel(channel) ? { channel, symbol } : [];
    })
  );
  return [...Map.groupBy(sendings, ({ channel }) => channel)]
    .map(([channel, own]) => instanceAt(channel, own.map(({ symbol }) => symbol.qualifiedName)));
}
