/**
 * Finds what a call calls where methods have names of their own. A method is looked for in each implicit receiver and
 * enclosing type, among the overloads of all bases at once, and then among the extensions that are in scope.
 */

import { firstOf } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import type { Expr, ExprOf } from "../../languages/expr.ts";
import { type Call, isTypeKind, type Local } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { isExtensionFunction, receiversOf, typesAround } from "../scopes/receivers.ts";
import { functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import { instanceOf, mapOptions, NOT_KNOWN, type Site, union, type Value, type ValueOf } from "../values.ts";
import { UNSURE } from "./conversions.ts";
import { mayInheritFromOutside } from "./outside_bases.ts";
import { type Candidate, isPossible, type Match } from "./overloads.ts";

type Name = ExprOf<"name">;

/** One call of `name`. */
interface Query {
  name: string;
  unit: Unit;
  call: Call;
}

const isMethod = ({ kind }: LinkedSymbol) => kind === "method" || kind === "function";

/** An extension that lists its receiver as a parameter is a plain function too, and comes into scope with its type. */
function listsReceiver(symbol: LinkedSymbol): boolean {
  const facts = functionOf(symbol);
  return facts?.receiver !== undefined && facts.parameters[0] === facts.receiver;
}

const isPlain = (symbol: LinkedSymbol) => isMethod(symbol) && (!isExtensionFunction(symbol) || listsReceiver(symbol));

/** A value that is the likeliest meaning, but not the only one possible. */
function perhaps(value: Value): Value {
  return union([value, NOT_KNOWN]);
}

export class MethodLookup {
  constructor(private readonly evaluator: Evaluator) {}

  /** What a call calls, narrowed to the overloads that its arguments allow. */
  callee(unit: Unit, call: Call): Value {
    return this.evaluator.knownIn(unit).callees.remember(call, () => {
      const callee = call.callee.is === "generic" ? call.callee.of : call.callee;
      const site = { unit, within: call.within };
      const isLookedUp = call.form === undefined &&
        (callee.is === "member" || (callee.is === "name" && callee.local === undefined));
      if (!isLookedUp) return this.evaluator.denote(callee, site);
      const query = { name: callee.name, unit, call };
      if (callee.is === "name") {
        return this.#unqualified(callee, query) ?? this.#other(this.evaluator.denote(callee, site), call);
      }
      return mapOptions(
        this.#subject(callee.of, site),
        (subject) =>
          this.#on(subject, query) ?? this.#other(this.evaluator.member(subject, callee.name) ?? NOT_KNOWN, call),
      );
    });
  }

  #subject(expr: Expr, site: Site): Value {
    return this.evaluator.overloads.constantType(expr, site) ?? this.evaluator.value(expr, site);
  }

  /**
   * A receiver whose methods we cannot see may have one of this name, and would hide those further out. So may a class
   * that inherits from outside: what is found beyond it is then no more than a namesake.
   */
  #unqualified(callee: Name, query: Query): Value | undefined {
    const site = { unit: query.unit, within: query.call.within };
    const mayInherit = (type: Value) => mayInheritFromOutside(type, query.name, query.unit, this.evaluator.members);
    let doubt: Local["receiver"];
    let isHidden = false;
    for (const { value, local } of receiversOf(callee, site, this.evaluator)) {
      const found = this.#on(value, query);
      if (found) return isHidden ? NOT_KNOWN : doubt ? perhaps(found) : found;
      const isBaseOfLocalClass = local.receiver === "possible" && local.type !== undefined;
      if (isBaseOfLocalClass) isHidden ||= mayInherit(value);
      else if (this.#isOpaque(value) && doubt !== "certain") {
        doubt = value.is === "instance" ? "possible" : local.receiver;
      }
    }
    const inherited = firstOf(typesAround(site).map((type) => instanceOf(type)), (type) => {
      const found = this.#on(type, query);
      isHidden ||= !found && mayInherit(type);
      return found;
    });
    if (inherited) {
      const isPrivate = inherited.is === "symbols" && inherited.group[0].visibility === "private";
      return isHidden || (doubt === "certain" && !isPrivate) ? NOT_KNOWN : doubt ? perhaps(inherited) : inherited;
    }
    return firstOf(
      this.evaluator.names.allInFile(query.unit, query.name),
      (it) =>
        it.is === "symbols" ? this.#choose(it.group.filter(isPlain).map((symbol) => ({ symbol })), query) : undefined,
    );
  }

  #isOpaque(value: Value): boolean {
    return value.is !== "instance" || this.evaluator.members.lineage(value).some((it) => it.is !== "instance");
  }

  /** A method of `subject`, or else an extension of it. */
  #on(written: Value, query: Query): Value | undefined {
    const subject = this.evaluator.underlying(written);
    const { members, overloads } = this.evaluator;
    const self = subject.is === "super" ? subject.self : subject.is === "symbols" ? typeOf(subject) : subject;
    const lineage = self?.is === "instance" ? members.lineage(self).slice(Number(subject.is === "super")) : [];
    const around = typesAround({ unit: query.unit, within: query.call.within });
    const isReachable = (method: LinkedSymbol) =>
      isPlain(method) && (method.visibility !== "private" || method.unit === query.unit ||
        around.some((type) => members.partsOf(type).includes(method.owner!)));
    const methods = lineage.flatMap((declarer): Candidate[] =>
      declarer.is !== "instance" ? [] : privateLast(members.declared(declarer.of, query.name)).filter(isReachable)
        .map((symbol) => ({ symbol, receiver: { self: self!, declarer } }))
    );
    const matches = overloads.match(methods, query.unit, query.call);
    const found = this.#best(matches.filter(isPossible)) ?? this.#extension(subject, query);
    // With no base from outside to supply another overload, a conversion that we do not know of must be at work.
    return found ?? (lineage.every(({ is }) => is === "instance") ? this.#best(matches) : undefined);
  }

  #extension(extended: Value, query: Query): Value | undefined {
    if (!["instance", "external", "collection", "function"].includes(extended.is)) return undefined;
    const inScope = this.evaluator.index.extensionsNamed(query.unit.family, query.name)
      .filter((symbol) => this.#isInScope(symbol, query));
    const candidates = inScope.map((symbol) => ({ symbol, extended }));
    const matches = this.evaluator.overloads.match(candidates, query.unit, query.call).filter(isPossible);
    const suited = matches.filter(({ passed }) => passed[0].distance !== UNSURE);
    if (suited.length > 0) return this.#best(suited);
    // How outside types derive from one another is not known, so an extension of one may well apply to another.
    const found = this.#best(matches.filter(({ passed }) => !passed[0].isOurs));
    return found && perhaps(found);
  }

  #isInScope(symbol: LinkedSymbol, { unit, call }: Query): boolean {
    const { names, members } = this.evaluator;
    const isVisible = (it: LinkedSymbol) =>
      names.allInFile(unit, it.name).some((found) => found.is === "symbols" && found.group.includes(it));
    if (isVisible(symbol)) return true;
    const { owner } = symbol;
    if (!owner) return false;
    const isInside = typesAround({ unit, within: call.within })
      .some((type) => type === owner || members.ancestorsOf(type).includes(owner));
    return isInside || (listsReceiver(symbol) && symbol.visibility !== "private" && isVisible(owner));
  }

  #choose(candidates: Candidate[], { unit, call }: Query): Value | undefined {
    return this.#best(this.evaluator.overloads.match(candidates, unit, call).filter(isPossible));
  }

  #best(matches: Match[]): Value | undefined {
    const best = this.evaluator.overloads.best(matches);
    return best[0] && { is: "symbols", group: best.map(({ symbol }) => symbol), receiver: best[0].receiver };
  }

  /** What can be called and is no method: a type, a variable that holds a function, the accessor of a component. */
  #other(found: Value, call: Call): Value {
    if (found.is !== "symbols") return found;
    const group = found.group.filter((symbol) => {
      if (isMethod(symbol) || isTypeKind(symbol.kind)) return !isMethod(symbol);
      const held = this.evaluator.underlying(this.evaluator.content({ ...found, group: [symbol] }));
      return held.is === "function" || (symbol.kind === "property" && call.args.length === 0);
    });
    return group.length > 0 ? { ...found, group } : NOT_KNOWN;
  }
}

/** A method that only implements an interface's yields to a visible one with the same parameters. */
function privateLast(methods: readonly LinkedSymbol[]): LinkedSymbol[] {
  return sortedBy(methods, ({ visibility }) => Number(visibility === "private"));
}

function typeOf({ group }: ValueOf<"symbols">): Value | undefined {
  const type = group.find(({ kind }) => isTypeKind(kind));
  return type && instanceOf(type);
}
