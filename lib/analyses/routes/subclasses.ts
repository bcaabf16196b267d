/** What a framework's constructor is given when the codebase derives a class of its own from it. */

import { siteOf } from "../../link/values.ts";
import type { Invocation, Term } from "./term.ts";

/** Python's. */
const CONSTRUCTOR = "__init__";

/** A construction, and then each call by which a constructor hands on to that of its base. */
function constructionsFrom(call: Invocation): Invocation[] {
  const { tracer } = call;
  const type = call.callee.symbol;
  const calls = [call];
  for (const { members } of type?.kind === "class" ? tracer.classesOf(type) : []) {
    const own = members.find(({ kind }) => kind === "constructor");
    if (!own?.definition.value) continue;
    const within = tracer.callsWithin(tracer.term(own.definition.value, siteOf(own)), calls.at(-1)!);
    const handing = within.find(({ name }) => name === CONSTRUCTOR);
    if (handing) calls.push(handing);
  }
  return calls;
}

/** An option as it reaches the framework's class: named by a subclass, or passed on with all the others. */
export function constructorOption(call: Invocation, name: string, position?: number): Term | undefined {
  for (const handing of constructionsFrom(call).toReversed()) {
    const spreads = handing !== call && handing.facts.args.some(({ is }) => is === "unknown");
    const given = handing.option(name, spreads ? undefined : position);
    if (given || !spreads) return given;
  }
}
