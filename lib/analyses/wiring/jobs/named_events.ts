/**
 * Events that are known by a string. An emit reaches the handlers on the same emitter for certain. Across emitters that
 * cannot be identified, only a name of several words is taken to be the same event.
 */

import { type Expr, lastName } from "../../../languages/expr.ts";
import type { Confidence } from "../../../link/graph.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { callsIn, type PlacedCall } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { decorationsIn, handlerOf, handles, itemsOf, spotOfCall, typeOf } from "./handlers.ts";

const EMITTING = /^(?:\$?emit|emitAsync|trigger|dispatch|dispatchEvent|publish|fire|instrument)$/;
const LISTENING = /^(?:\$?on|\$?once|addListener|prependListener|addEventListener|listen|(?:monotonic_)?subscribe)$/;

/** PHP's functions that need no emitter, with the one that they share. */
const PLAIN_FUNCTIONS = new Map([
  ["event", { emits: true, emitter: "Illuminate.Support.Facades.Event" }],
  ["do_action", { emits: true, emitter: "WordPress" }],
  ["apply_filters", { emits: true, emitter: "WordPress" }],
  ["add_action", { emits: false, emitter: "WordPress" }],
  ["add_filter", { emits: false, emitter: "WordPress" }],
]);
/** The outside emitters of which a program has just one. */
const SOLE_EMITTER = /^(?:Illuminate\.Support\.Facades\.Event|ActiveSupport\.Notifications)$/;

const SEVERAL_WORDS = /[a-z\d](?:[-:._/ ]+[a-z\d]|[A-Z])|[A-Z][-:._/ ]+[A-Za-z]/;
const PLATFORM_EVENT =
  /^(?:DOM\w+|uncaughtException|unhandledRejection|beforeExit|clientError|(?:new|remove)Listener|connect_error|(?:click|key(?:up|down)|submit|change)\..*)$/;
const ANY_EMITTER = "*";

function wire(file: Wiring): void {
  const { unit } = file, isPhp = unit.family.name === "php";
  const isWanted = (name: string) => EMITTING.test(name) || LISTENING.test(name) || PLAIN_FUNCTIONS.has(name);
  for (const placed of callsIn(unit, isWanted)) {
    const { call: { callee, args }, site } = placed, method = lastName(callee)!;
    const plain = isPhp && callee.is === "name" ? PLAIN_FUNCTIONS.get(method) : undefined;
    if (!plain && (callee.is !== "member" || PLAIN_FUNCTIONS.has(method))) continue;
    const events = eventsOf(file, placed);
    if (events.length === 0) continue;
    const emitters = plain ? [plain.emitter] : callee.is === "member" ? emittersOf(file, callee.of, placed) : [];
    if (plain?.emits ?? EMITTING.test(method)) emit(file, placed, emitters.slice(0, 1), events[0]);
    else listen(file, handlerOf(file, args[1], site), emitters, events);
  }
  for (const decoration of decorationsIn(file, /^(?:on|OnEvent)$/)) {
    const { callee } = decoration.call,
      emitters = callee.is === "member" ? emittersOf(file, callee.of, decoration) : [];
    listen(file, decoration.symbol, emitters, eventsOf(file, decoration));
  }
  if (unit.family.name === "ruby") wireSubscribers(file);
}

function emit(file: Wiring, placed: PlacedCall, emitters: string[], event: string): void {
  for (const [name, confidence] of namesOf(file, emitters, event)) {
    file.useByName("emit", spotOfCall(placed), SPACE.event, name, confidence);
  }
}

function listen(file: Wiring, handler: LinkedSymbol | undefined, emitters: string[], events: string[]): void {
  if (!handler) return;
  for (const [name] of events.flatMap((it) => namesOf(file, emitters, it))) handles(file, handler, name);
}

function namesOf({ unit }: Wiring, emitters: string[], event: string): [string, Confidence][] {
  const isDistinctive = SEVERAL_WORDS.test(event) && !PLATFORM_EVENT.test(event);
  return [...emitters, ...isDistinctive ? [ANY_EMITTER] : []]
    .map((emitter) => [`${event} on ${emitter} in ${unit.family.name}`, emitter === ANY_EMITTER ? "medium" : "high"]);
}

/** The names that a call's first argument gives: itself, those of a list, or that of `new CustomEvent(…)`. */
function eventsOf({ origins }: Wiring, { call, site }: PlacedCall): string[] {
  const [first] = call.args, made = first && origins.callBehind(first, site);
  if (made?.call.form === "new" && /^(?:Custom)?Event$/.test(lastName(made.call.callee) ?? "")) {
    return [origins.text(made.call.args[0], made.site) ?? []].flat();
  }
  return itemsOf(first).flatMap((item) => origins.text(item, site) || []);
}

/** What identifies an emitter, the narrowest first: the variable that it was made for, and its types in the codebase. */
function emittersOf(file: Wiring, emitter: Expr, { site }: PlacedCall): string[] {
  const outside = file.outsideName(emitter, site);
  if (outside && SOLE_EMITTER.test(outside)) return [outside];
  const origin = file.origins.follow(emitter, site), type = typeOf(file, emitter, site);
  const isMade = origin.expr.is === "call" && emitter.is !== "call";
  const local = emitter.is === "name" && emitter.local !== undefined ? `${site.unit.path} ${emitter.local}` : undefined;
  const holder = isMade ? origin.symbol?.id ?? (type ? undefined : local) : undefined;
  return [...holder ? [holder] : [], ...type ? file.ancestry(type).map(({ id }) => id) : []];
}

/** After `attach_to :billing`, a subscriber's method `charge` handles `charge.billing`. */
function wireSubscribers(file: Wiring): void {
  for (const { call: { callee, args }, site } of callsIn(file.unit, (name) => name === "attach_to")) {
    const type = callee.is === "member" ? typeOf(file, callee.of, site) : file.evaluator.enclosingType(site);
    const namespace = file.origins.text(args[0], site);
    for (const method of type && namespace ? type.membersOfKind("method") : []) {
      if (method.visibility !== "public") continue;
      listen(file, method, ["ActiveSupport.Notifications"], [`${method.name}.${namespace}`]);
    }
  }
}

export const namedEvents: Convention = { families: ["javascript", "python", "php", "ruby"], wire };
