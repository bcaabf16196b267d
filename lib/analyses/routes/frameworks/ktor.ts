/** Ktor's routing blocks. The route that a call adds to is the block's receiver, which no expression names. */

import { firstOf } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { INNERMOST_RECEIVER, lastName } from "../../../languages/expr.ts";
import type { FunctionFacts } from "../../../languages/facts.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../../../link/units.ts";
import { optionsOf, siteOf } from "../../../link/values.ts";
import { annotationsOn, declaredBy } from "../annotations.ts";
import { Frame } from "../frame.ts";
import { entryOf, type Framework, joinKeepingSlash, lowerCase, perMethod } from "../framework.ts";
import { leniencyOf } from "../leniency.ts";
import type { Router } from "../router.ts";
import { Invocation, stepOf, type Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import { ANY_METHOD, DYNAMIC, type Step } from "../types.ts";

const METHODS = { ...perMethod(lowerCase, (method) => method), webSocket: "WEBSOCKET", sse: "GET" };
const WITH_BODY: (string | undefined)[] = ["post", "put", "patch"];
const GUARDING_BLOCKS = ["authenticate", "rateLimit"];
const ROUTE_TYPES = ["Route", "Routing"];
const DEEPEST_RESOURCE = 16;

/** The route that a block stands in, with the method that an enclosing block has chosen. */
interface Place {
  router: Router;
  method: string;
}

function extendsRoute(symbol: LinkedSymbol): boolean {
  const receiver = functionOf(symbol)?.receiver;
  const type = receiver === undefined ? undefined : symbol.facts.locals[receiver].type;
  return type !== undefined && ROUTE_TYPES.includes(lastName(type) ?? "");
}

/** The codebase's extension of `Route` that a call leads to. */
function extensionCalledBy({ tracer, frame, facts }: Invocation): LinkedSymbol | undefined {
  const called = optionsOf(tracer.evaluator.invocations.calleeOf(frame.unit, facts));
  return firstOf(called, (it) => it.is === "symbols" ? it.group.find(extendsRoute) : undefined);
}

function bodyOf(extension: LinkedSymbol, tracer: Tracer): Term {
  return tracer.term(extension.definition.value!, siteOf(extension));
}

function factsOf({ origin: { expr, site } }: Term): FunctionFacts | undefined {
  return expr.is === "function" ? site.unit.body.functions[expr.index] : undefined;
}

function isOnReceiver({ receiver }: Invocation): boolean {
  return !receiver || receiver.expr.is === "self" || lastName(receiver.expr) === INNERMOST_RECEIVER;
}

/** `routing { … }` or `install(Routing) { … }`. */
function opensRouting({ name, facts: { args: [first] } }: Invocation): boolean {
  if (!first) return false;
  return name === "routing" || (name === "install" && /^Routing(?:Root)?$/.test(lastName(first) ?? ""));
}

/** `HttpMethod.Get`. */
function methodOf({ origin }: Term): string {
  return entryOf(METHODS, lastName(origin.expr)?.toLowerCase()) ?? DYNAMIC;
}

/** The path of a class marked `@Resource`, below that of the resource which it holds as its parent. */
function resourcePath(type: LinkedSymbol | undefined, tracer: Tracer, depth = 0): string | undefined {
  const marked = type && annotationsOn(type, tracer).find(({ name }) => name === "Resource" || name === "Location");
  if (!marked?.call || depth > DEEPEST_RESOURCE) return undefined;
  const parent = firstOf(type!.members, (member) => {
    const held = member.definition.type && tracer.term(member.definition.type, siteOf(member)).symbol;
    return held === type ? undefined : resourcePath(held, tracer, depth + 1);
  });
  return joinKeepingSlash(parent ?? "", marked.call.option("path", 0)?.text ?? "");
}

/** The first argument; or else the type argument, if that is a resource and not the type of the body. */
function pathOf(call: Invocation, given: readonly Term[]): string {
  const { callee } = call.facts;
  const written = call.option("path") ?? given[0];
  if (written) return written.text;
  if (callee.is !== "generic") return "";
  const type = call.term(callee.args[0]).symbol;
  return resourcePath(type, call.tracer) ?? (type && WITH_BODY.includes(call.name) ? "" : DYNAMIC);
}

class RoutingReader {
  /** The functions and blocks that have been read as part of a route. */
  readonly #read = new Set<FunctionFacts>();

  constructor(private readonly tracer: Tracer) {}

  hasRead(facts: FunctionFacts): boolean {
    return this.#read.has(facts);
  }

  /** Reads a function or block, with the arguments of the call that leads to it. */
  read(place: Place, body: Term, from?: Invocation, args: readonly Term[] = []): void {
    const { expr, site: { unit }, frame: outer } = body.origin;
    if (expr.is !== "function") return;
    const facts = unit.body.functions[expr.index];
    if (from?.frame.stack.some((frame) => frame.facts === facts)) return;
    this.#read.add(facts);
    const frame = new Frame(unit, expr.index, outer.unit === unit ? outer : undefined, from?.frame);
    facts.parameters.forEach((index, position) => {
      const local = unit.body.locals[index];
      const given = from?.option(local.name) ?? args[position] ??
        (local.fallback && body.origin.beside(local.fallback));
      if (given) frame.bindings.set(local, given);
    });
    for (const call of this.tracer.callsIn(unit, expr.index)) {
      this.tracer.nested(() => this.#interpret(place, new Invocation(this.tracer, call.facts, frame)));
    }
  }

  #interpret(place: Place, call: Invocation): void {
    const { router } = place;
    const { name = "", args } = call;
    const block = args.at(-1)?.isFunction ? args.at(-1) : undefined;
    const given = block ? args.slice(0, -1) : args;
    const extension = extensionCalledBy(call);
    if (extension) return this.#follow(place, call, extension, block);
    const { callee } = call;
    const isGivenBlock = callee.expr.is === "name" && callee.expr.local !== undefined && callee.isFunction;
    if (isGivenBlock) return this.read(place, callee, call, args);
    if (name === "install" || name === "intercept") {
      return void router.guard(call, call.steps([name === "install" ? args[0] : block]));
    }
    if (!block) return;
    const method = name === "handle" ? place.method : entryOf(METHODS, name);
    if (!isOnReceiver(call)) {
      if (!method) this.read(place, block, call);
    } else if (method) {
      router.endpoint(call, { methods: [method], path: pathOf(call, given), handler: block.step(call) });
    } else if (name === "route" || name === "resource" || name === "method") {
      const [path, chosen] = name === "method"
        ? ["", given[0]]
        : [pathOf(call, given), call.option("method") ?? given[1]];
      this.read({ router: router.group(call, path), method: chosen ? methodOf(chosen) : place.method }, block, call);
    } else {
      const guards = GUARDING_BLOCKS.includes(name) ? [guardOf(call)] : [];
      this.read({ ...place, router: router.group(call, "", guards) }, block, call);
    }
  }

  /** Reads an extension. One that takes a block and is not seen to call it is taken to guard it. */
  #follow(place: Place, call: Invocation, extension: LinkedSymbol, block: Term | undefined): void {
    const wrapped = block && factsOf(block);
    if (wrapped) this.#read.delete(wrapped);
    this.read(place, bodyOf(extension, this.tracer), call, call.args);
    if (wrapped && !this.#read.has(wrapped)) {
      this.read({ ...place, router: place.router.group(call, "", [stepOf(extension)]) }, block, call);
    }
  }
}

/** `authenticate(optional = true)` lets anyone in, which its name must show. */
function guardOf(call: Invocation): Step {
  const step = { name: call.name!, cite: { ...call.cite, end: call.cite.start } };
  return leniencyOf(call.facts) ? { ...step, name: `${step.name}(optional)`, isConditional: true } : step;
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  const reader = new RoutingReader(tracer);
  for (const unit of units) {
    for (const facts of unit.body.calls) {
      const call = tracer.invocation(unit, facts);
      if (!opensRouting(call)) continue;
      reader.read({ router: tracer.create(ktor, "application", call), method: ANY_METHOD }, call.args.at(-1)!, call);
    }
  }
  // Of the extensions that no routing leads to, those that call others go first.
  const extensions = units.flatMap(({ symbols }) => symbols).filter(extendsRoute);
  const called = new Set(units.flatMap(({ body }) => body.calls.map(({ callee }) => lastName(callee))));
  for (const symbol of sortedBy(extensions, ({ name }) => Number(called.has(name)))) {
    if (reader.hasRead(functionOf(symbol)!)) continue;
    const router = tracer.create(ktor, "part", declaredBy(symbol));
    reader.read({ router, method: ANY_METHOD }, bodyOf(symbol, tracer));
  }
}

export const ktor: Framework = {
  name: "Ktor",
  languages: ["Kotlin"],
  modules: /^io\.ktor\.(?:server\.)?routing\b/,
  scan,
  guards: "all",
  join: joinKeepingSlash,
};
