/** The signals of Django and blinker, from where they are sent to their receivers. */

import { type Expr, lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import type { Site } from "../../../link/values.ts";
import { argumentOf, callsIn, keywordOf, type PlacedCall } from "../../calls.ts";
import { DjangoTypes } from "../data/django_types.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { decorationsIn, handlerOf, handles, itemsOf, spotOfCall, typeOf } from "./handlers.ts";

const SENDING = /^(?:a?send(?:_robust)?|send_async)$/;
const MAKER = /^(?:django\.dispatch|blinker|flask\.signals)\b.*\.(?:\w*Signal|signal)$/;
const MODEL_SIGNAL = /^django\.db\.models\.signals\.((?:pre|post)_(?:save|delete))$/;
const SAVING = /^a?(?:save|create|get_or_create|update_or_create)$/, DELETING = /^a?delete$/;
/** Stands for the sender of a signal where its class is not known. */
const SOME_SENDER = "?";

function wire(file: Wiring): void {
  const { unit } = file, models = new DjangoTypes(file.evaluator);
  for (const placed of callsIn(unit, (name) => SENDING.test(name))) {
    const { call, site } = placed, signal = signalCalledOn(file, placed);
    if (!signal) continue;
    const sender = typeOf(file, argumentOf(call, 0, "sender"), site), spot = spotOfCall(placed);
    file.useByName("emit", spot, SPACE.event, signal);
    file.useByName("emit", spot, SPACE.event, sentBy(signal, sender?.id ?? SOME_SENDER), sender ? "high" : "medium");
  }
  for (const placed of callsIn(unit, (name) => SAVING.test(name) || DELETING.test(name))) {
    const model = models.receiverOf(placed.call, placed.site)?.model;
    const action = DELETING.test(lastName(placed.call.callee)!) ? "delete" : "save";
    for (const time of model ? ["pre", "post"] : []) {
      file.useByName("emit", spotOfCall(placed), SPACE.event, sentBy(`${time}_${action}`, model!.id));
    }
  }
  for (const placed of callsIn(unit, (name) => name === "connect")) {
    const { call, site } = placed, signal = signalCalledOn(file, placed);
    const receiver = signal && handlerOf(file, argumentOf(call, 0, "receiver"), site);
    if (receiver) listen(file, receiver, signal, argumentOf(call, 1, "sender"), site);
  }
  for (const decoration of decorationsIn(file, /^(?:receiver|connect|connect_via)$/)) {
    const { call, site, symbol } = decoration, isDjango = lastName(call.callee) === "receiver";
    const signals = isDjango
      ? itemsOf(argumentOf(call, 0, "signal")).map((it) => signalOf(file, it, site))
      : [signalCalledOn(file, decoration)];
    const sender = isDjango ? keywordOf(call, "sender") : argumentOf(call, 0, "sender");
    for (const signal of signals) if (signal) listen(file, symbol, signal, sender, site);
  }
}

function listen(file: Wiring, receiver: LinkedSymbol, signal: string, sender: Expr | undefined, site: Site): void {
  const type = typeOf(file, sender, site);
  const names = type ? [sentBy(signal, type.id), sentBy(signal, SOME_SENDER)] : [signal];
  for (const name of names) handles(file, receiver, name);
}

function sentBy(signal: string, sender: string): string {
  return `${signal} from ${sender}`;
}

function signalCalledOn(file: Wiring, { call: { callee }, site }: PlacedCall): string | undefined {
  return callee.is === "member" ? signalOf(file, callee.of, site) : undefined;
}

/** What identifies a signal: its name in blinker or among those of models, and else the variable that holds it. */
function signalOf(file: Wiring, expr: Expr, site: Site): string | undefined {
  const made = file.origins.callBehind(expr, site);
  if (!made) return MODEL_SIGNAL.exec(file.outsideName(expr, site) ?? "")?.[1];
  const maker = file.outsideTypes(made).find((it) => MAKER.test(it));
  const name = maker === "blinker.signal" ? file.origins.text(made.call.args[0], made.site) : undefined;
  return name ? `signal ${name}` : maker && file.origins.follow(expr, site).symbol?.id;
}

export const signals: Convention = { families: ["python"], wire };
