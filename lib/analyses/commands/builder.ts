/** Replays the calls with which a program builds its commands, for the libraries whose commands are objects. */

import { citeLine } from "../../base/cite.ts";
import { sortedBy } from "../../base/order.ts";
import { type Expr, lastName } from "../../languages/expr.ts";
import type { Call } from "../../languages/facts.ts";
import { Memo } from "../../link/memo.ts";
import type { Unit } from "../../link/units.ts";
import type { Site } from "../../link/values.ts";
import { calling, importing } from "../analysis.ts";
import { callsIn, citeCall, type PlacedCall } from "../calls.ts";
import type { Placed } from "../origins.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { type Draft, draftAt, type Framework } from "./draft.ts";

/** What calling a method does to a command. It returns the command that the call gives, if that is another. */
export type Method = (command: Draft, placed: PlacedCall, replay: Replay) => Draft | void;

export interface BuilderRules {
  /** Matches the specifier of an import of the library. */
  library: RegExp;
  /** The outside names of what makes a command. Classes that derive from them do too. */
  constructors: RegExp;
  /** The outside name of a command that the library has ready. */
  shared?: RegExp;
  /** Reads the arguments of the call that made a command. */
  construct: Method;
  /** Any other method is taken to give the command back. */
  methodNamed(name: string): Method | undefined;
}

/** A library whose commands are found by replaying its calls. */
export function replaying(name: string, rules: BuilderRules): Framework {
  const library = importing(rules.library);
  const building = calling(`a method of ${name}`, (method) => rules.methodNamed(method) !== undefined);
  return {
    name,
    traits: [library, building],
    find: (tracer) => new Replay(tracer, rules).run(tracer.candidatesUsing(library, building)),
  };
}

export class Replay {
  readonly #drafts = new Set<Draft>();
  readonly #results = new Memo<Call, Draft[]>([]);
  readonly #shared = new Map<string, Draft>();

  constructor(readonly tracer: ValueTracer, private readonly rules: BuilderRules) {}

  /** All the commands that these files build. */
  run(units: readonly Unit[]): Draft[] {
    for (const unit of units) {
      const calls = callsIn(unit, (name) => this.rules.methodNamed(name) !== undefined);
      // The first link of a chain ends first, so a long chain is never followed all at once.
      for (const placed of sortedBy(calls, ({ call }) => call.end)) this.#resultOf(placed);
    }
    return [...this.#drafts];
  }

  /** The commands that an expression can be. */
  commandsAt(expr: Expr | undefined, site: Site): Draft[] {
    return expr ? [...new Set(this.tracer.sourcesOf(expr, site).flatMap((source) => this.#commandsFrom(source)))] : [];
  }

  #commandsFrom({ expr, site }: Placed): Draft[] {
    if (expr.is === "list") return expr.items.flatMap((item) => this.commandsAt(item, site));
    if (expr.is === "call") {
      const call = site.unit.facts.calls[expr.index];
      return this.#resultOf({ call, site: { unit: site.unit, within: call.within } });
    }
    const name = this.tracer.outsideName(expr, site);
    if (!name || !this.rules.shared?.test(name) || !("line" in expr)) return [];
    const cite = citeLine(site.unit.path, expr.line);
    if (!this.#shared.has(cite.path)) this.#shared.set(cite.path, this.#added(draftAt(cite)));
    return [this.#shared.get(cite.path)!];
  }

  #resultOf(placed: PlacedCall): Draft[] {
    return this.#results.remember(placed.call, () => {
      const { call: { callee }, site } = placed;
      if (this.tracer.outsideTypes(placed).some((name) => this.rules.constructors.test(name))) {
        const command = this.#added(draftAt(citeCall(placed)));
        this.rules.construct(command, placed, this);
        return [command];
      }
      const receivers = callee.is === "member" ? this.#reached(this.commandsAt(callee.of, site), placed) : [];
      const method = this.rules.methodNamed(lastName(callee) ?? "");
      return receivers.map((command) => this.#added(method?.(command, placed, this) || command));
    });
  }

  /** The commands, less those that are handed to a helper only with an argument that turns this call off. */
  #reached(commands: Draft[], placed: PlacedCall): Draft[] {
    if (commands.length === 0) return commands;
    const callers = this.tracer.callersReaching(placed);
    const [reached, passedBy] = [true, false].map((reaches) =>
      (callers.get(reaches) ?? []).flatMap(({ call: { args, named = [] }, site }) =>
        [...args, ...named.map(([, value]) => value)].flatMap((argument) => this.commandsAt(argument, site))
      )
    );
    return commands.filter((command) => reached.includes(command) || !passedBy.includes(command));
  }

  #added(command: Draft): Draft {
    this.#drafts.add(command);
    return command;
  }
}

/** The calls that build one value, such as a flag, the first call first. */
export function chainOf(expr: Expr | undefined, site: Site, tracer: ValueTracer): (PlacedCall & { method: string })[] {
  const chain: (PlacedCall & { method: string })[] = [];
  for (let source = expr && tracer.sourcesOf(expr, site)[0]; source?.expr.is === "call";) {
    const call = source.site.unit.facts.calls[source.expr.index];
    if (chain.some((link) => link.call === call)) break;
    chain.unshift({ call, site: source.site, method: lastName(call.callee) ?? "" });
    source = call.callee.is === "member" ? tracer.sourcesOf(call.callee.of, source.site)[0] : undefined;
  }
  return chain;
}
