/** Laravel's middleware: what the kernel or `bootstrap/app.php` calls it, and what controllers add. */

import type { Cite } from "../../../base/cite.ts";
import { citeSymbol } from "../../../link/graph.ts";
import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { siteOf } from "../../../link/values.ts";
import { isSelected } from "../resources.ts";
import type { Invocation, Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import type { Step } from "../types.ts";
import { chainsIn } from "./laravel_chains.ts";

/** The group of the middleware that every request passes. */
export const GLOBAL = "";
const DEEPEST_GROUP = 4;

/** Whether a file has the class that lists an application's middleware. */
export function isKernel({ path }: Unit): boolean {
  return /(?:^|\/)Http\/Kernel\.php$/.test(path);
}

function fieldsOf(term: Term | undefined): [string, Term][] {
  const origin = term?.origin;
  return origin?.expr.is === "record" ? origin.expr.fields.map(([key, value]) => [key, origin.beside(value)]) : [];
}

/** The aliases and groups of one application. */
export class MiddlewareNames {
  readonly #aliases = new Map<string, LinkedSymbol | undefined>();
  readonly #groups = new Map<string, Step[]>();
  /** What is added to the framework's own groups, which then keep their names. */
  readonly #added = new Map<string, Step[]>();

  constructor(units: readonly Unit[], tracer: Tracer) {
    for (const unit of units) {
      if (isKernel(unit)) { for (const field of unit.symbols) this.#readField(field, tracer); }
      for (const call of tracer.callsIn(unit).filter(({ name }) => name === "withMiddleware")) {
        for (const setting of call.args[0]?.body ?? []) this.#readSetting(setting);
      }
    }
  }

  #readField(field: LinkedSymbol, tracer: Tracer): void {
    if (field.kind !== "field" || !field.definition.value) return;
    const value = tracer.term(field.definition.value, siteOf(field));
    const stepsIn = (list: Term) => list.items.map((item) => item.step({ cite: citeSymbol(field) }));
    if (field.name === "$middleware") this.#groups.set(GLOBAL, stepsIn(value));
    for (const [name, entry] of fieldsOf(value)) {
      if (field.name === "$middlewareGroups") this.#groups.set(name, stepsIn(entry));
      else this.#aliases.set(name, entry.symbol);
    }
  }

  #readSetting(call: Invocation): void {
    const { name = "", args } = call;
    const add = (groups: Map<string, Step[]>, group: string, terms: (Term | undefined)[]) =>
      groups.set(group, [...groups.get(group) ?? [], ...call.steps(terms)]);
    if (name === "alias") { for (const [alias, entry] of fieldsOf(args[0])) this.#aliases.set(alias, entry.symbol); }
    if (["use", "append", "prepend"].includes(name)) add(this.#groups, GLOBAL, args);
    if (name === "web" || name === "api") add(this.#added, name, [call.option("prepend", 1), call.option("append", 0)]);
    if (name === "group" && args[0]) add(this.#groups, args[0].text, args.slice(1));
    if (name.endsWith("pendToGroup") && args[0]) add(this.#added, args[0].text, args.slice(1));
  }

  /** The middleware with each group spelt out, and each alias tied to its class. */
  resolve(steps: readonly Step[], depth = 0): Step[] {
    return steps.flatMap((step) => {
      if (step.symbol || step.isLocal || depth > DEEPEST_GROUP) return step;
      const members = this.#groups.get(step.name);
      const symbol = this.#aliases.get(step.name.split(":")[0]);
      const own = symbol ? { ...step, symbol, cite: citeSymbol(symbol) } : step;
      const inner = this.resolve([...members ?? [], ...this.#added.get(step.name) ?? []], depth + 1);
      return members || step.name === GLOBAL ? inner : [own, ...inner];
    });
  }

  /** Those of a group. */
  named(name: string, cite: Cite): Step[] {
    return this.resolve([{ name, cite }]);
  }
}

/** The middleware that a controller or its ancestors set for an action: in a constructor, or by `HasMiddleware`. */
export function controllerGuards(controller: LinkedSymbol, action: string, tracer: Tracer): Step[] {
  const methods = tracer.classesOf(controller).flatMap(({ members }) => members).flatMap((member) => {
    const isWanted = member.kind === "constructor" || (member.name === "middleware" && member.definition.isStatic);
    return isWanted && member.definition.value
      ? { member, term: tracer.term(member.definition.value, siteOf(member)) }
      : [];
  });
  const constructors = methods.filter(({ member }) => member.kind === "constructor").map(({ term }) => term.body);
  const last = constructors.findIndex((calls) => !calls.some(({ name }) => name === "__construct"));
  const calls = constructors.slice(0, last === -1 ? undefined : last + 1).toReversed().flat();
  const fromConstructors = chainsIn(calls).flatMap((chain) => {
    const [first] = chain.links;
    const isOwn = first.name === "middleware" && first.receiver?.expr.is === "self";
    return isOwn && isSelected(action, chain.attribute("only"), chain.attribute("except"))
      ? first.steps(first.args.slice(0, 1))
      : [];
  });
  const listing = methods.find(({ member }) => member.kind !== "constructor");
  const listed = (listing?.term.results ?? []).flatMap(({ items }) => items).flatMap((item) => {
    const made = item.call?.facts.form === "new" ? item.call : undefined;
    if (!made) return item.step({ cite: citeSymbol(listing!.member) });
    const [only, except] = ["only", "except"].map((name, i) => [made.option(name, i + 1) ?? []].flat());
    return isSelected(action, only, except) ? made.steps(made.args.slice(0, 1)) : [];
  });
  return [...fromConstructors, ...listed];
}
