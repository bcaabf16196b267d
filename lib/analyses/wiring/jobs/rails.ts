/** The jobs of Active Job and Sidekiq, and Action Mailer's mail. */

import { memoize } from "../../../base/collections.ts";
import { lastName } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import type { LibraryTypes } from "../../../link/inference/library_types.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { instanceOf, type Site, type Value } from "../../../link/values.ts";
import { callsIn, type PlacedCall } from "../../calls.ts";
import { Lookup } from "../../lookup.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { enqueue, methodOf, spotOfCall, typeOf } from "./handlers.ts";

const PERFORMING = /^perform_(?:later|async|in|at|bulk|now|sync|inline)$/;
const AT_ONCE = /_(?:now|sync|inline)$/;

/** A mailer's class has the methods of its instances. It and a job's class are still that after taking options. */
export class RailsJobTypes extends Lookup implements LibraryTypes {
  readonly #isMailer = memoize((type: LinkedSymbol) => this.outsideBases(type).includes("ActionMailer.Base"));

  member(of: Value, name: string): Value | undefined {
    if (of.is !== "symbols" || !this.#isMailer(of.group[0])) return undefined;
    const { members } = this.evaluator;
    return members.findStatic(of.group, name) ?? members.findInherited(instanceOf(of.group[0]), name);
  }

  result({ callee }: Call, site: Site): Value | undefined {
    if (callee.is !== "member" || (callee.name !== "with" && callee.name !== "set")) return undefined;
    const { members } = this.evaluator, of = this.evaluator.value(callee.of, site);
    if (of.is !== "symbols" || members.findStatic(of.group, callee.name)) return undefined;
    const [type] = of.group;
    const takesOptions = callee.name === "with"
      ? this.#isMailer(type)
      : members.findInherited(instanceOf(type), "perform") !== undefined;
    return takesOptions ? of : undefined;
  }
}

function wireJob(file: Wiring, placed: PlacedCall): void {
  const { call: { callee }, site } = placed, name = lastName(callee)!;
  const type = callee.is === "member" ? typeOf(file, callee.of, site) : file.evaluator.enclosingType(site);
  const job = methodOf(file, type, ["perform"]), spot = spotOfCall(placed);
  if (!job || file.symbolNamed(callee, site)) return;
  if (AT_ONCE.test(name)) return file.call(spot, job, "high", name);
  enqueue(file, spot, job);
  file.settled.add(`${spot.line} ${name}`);
}

function wireMail(file: Wiring, { call: { callee }, site }: PlacedCall): void {
  const mail = callee.is === "member" ? file.origins.callBehind(callee.of, site) : undefined;
  const action = mail?.site.unit === file.unit ? file.symbolNamed(mail.call.callee, mail.site) : undefined;
  const isMail = action?.owner && file.outsideBases(action.owner).includes("ActionMailer.Base");
  if (mail && isMail) enqueue(file, spotOfCall(mail), action);
}

export const railsJobs: Convention = {
  families: ["ruby"],
  wire(file) {
    for (const placed of callsIn(file.unit, (name) => PERFORMING.test(name))) wireJob(file, placed);
    for (const placed of callsIn(file.unit, (name) => /^deliver_later!?$/.test(name))) wireMail(file, placed);
  },
};
