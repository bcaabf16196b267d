/**
 * Finds what a call calls where methods have names of their own. A method is looked for in each implicit receiver and
 * enclosing type, among the overloads of all bases at once, and then among the extensions that are in scope.
 */

import { firstOf, preferring } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { type Expr, type ExprOf, SPREAD } from "../../languages/expr.ts";
import { type Call, isTypeKind, type Local } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { isExtensionFunction, receiversOf, typesAround, withTypeArity } from "../scopes/receivers.ts";
import { declaredParameters, functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import { type Instance, instanceOf, mapOptions, NOT_KNOWN, type Site, type Value, type ValueOf } from "../values.ts";
import { constantType } from "./argument_types.ts";
import { extensionsOn, listsReceiver, perhaps, type Query } from "./extensions.ts";
import { mayInheritFromOutside } from "./outside_bases.ts";
import { type Candidate, isPossible, type Match } from "./overloads.ts";
import { Specificity } from "./specificity.ts";

type Name = ExprOf<"name">;

const isMethod = ({ kind }: LinkedSymbol) => kind === "method" || kind === "function";

const isPlain = (symbol: LinkedSymbol) => isMethod(symbol) && (!isExtensionFunction(symbol) || listsReceiver(symbol));

export class MethodLookup {
  constructor(private readonly evaluator: Evaluator) {}

  /** What a call calls, narrowed to the overloads that its arguments allow. */
  callee(unit: Unit, call: Call): Value {
    return this.evaluator.knownIn(unit).callees.remember(call, () => {
      const callee = call.callee.is === "generic" ? call.callee.of : call.callee;
      const site = { unit, within: call.within };
      if (callee.is === "self" && call.form === "new") return this.#sibling(unit, call);
      if (callee.is === "typeof" || callee.is === "argument") return this.#implied(callee, site);
      const isLookedUp = call.form === undefined &&
        (callee.is === "member" || (callee.is === "name" && callee.local === undefined));
      if (!isLookedUp) {
        const found = this.evaluator.denote(callee, site);
        const typeArity = call.callee.is === "generic" ? call.callee.args.length : 0;
        return found.is === "symbols" ? { ...found, group: withTypeArity(found.group, typeArity) } : found;
      }
      const query = { name: callee.name, unit, call };
      if (callee.is === "name") {
        return this.#unqualified(callee, query) ?? this.#other(this.evaluator.denote(callee, site), query);
      }
      return mapOptions(
        this.#subject(callee.of, site),
        (subject) =>
          this.#on(subject, query) ?? this.#other(this.evaluator.member(subject, callee.name) ?? NOT_KNOWN, query),
      );
    });
  }

  /** The constructors of a type that a call may mean. The type itself stands for one that its header declares. */
  constructors(declarer: Instance, unit: Unit, call: Call): readonly LinkedSymbol[] {
    const { members, overloads } = this.evaluator;
    const caller = call.callee.is === "self" ? unit.symbolAt(call.within) : undefined;
    const candidates = members.partsOf(declarer.of)
      .flatMap((part) => [...part.membersOfKind("constructor"), ...functionOf(part) ? [part] : []])
      .filter((symbol) => symbol !== caller && (symbol.kind !== "constructor" || !symbol.definition.isStatic))
      .map((symbol) => ({ symbol, receiver: { self: declarer, declarer } }));
    const [first] = call.args;
    if (first?.is === "literal" && first.value === SPREAD) return candidates.map(({ symbol }) => symbol);
    // The other names are those of the properties that an initialiser sets.
    const names = candidates.flatMap(({ symbol }) => declaredParameters(symbol).map(({ name }) => name));
    const named = call.named?.filter(([name]) => names.includes(name));
    const matches = overloads.match(candidates, unit, { ...call, named });
    return new Specificity(this.evaluator, unit, call).best(preferring(matches, isPossible)).map(({ symbol }) =>
      symbol
    );
  }

  /** The type that a construction takes from its surroundings. */
  #implied(type: Expr, site: Site): Value {
    const built = this.evaluator.type(type, site);
    return built.is === "instance" ? { is: "symbols", group: [built.of] } : NOT_KNOWN;
  }

  /** The constructor that another of its type hands over to, or the type if several may be meant. */
  #sibling(unit: Unit, call: Call): Value {
    const [type] = typesAround({ unit, within: call.within });
    const group = type ? this.constructors(instanceOf(type), unit, call) : [];
    return group.length === 0 ? NOT_KNOWN : { is: "symbols", group: group.length === 1 ? group : [type] };
  }

  #subject(expr: Expr, site: Site): Value {
    return constantType(expr, site) ?? this.evaluator.value(expr, site);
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
    const { members } = this.evaluator;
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
    const matches = this.#match(methods, query);
    const found = this.#best(matches.filter(isPossible), query) ?? this.#extension(subject, query);
    // With no base from outside to supply another overload, a conversion that we do not know of must be at work.
    return found ?? (lineage.every(({ is }) => is === "instance") ? this.#best(matches, query) : undefined);
  }

  #extension(extended: Value, query: Query): Value | undefined {
    const { matches, isSure } = extensionsOn(extended, query, isMethod, this.evaluator);
    const found = this.#best(matches, query);
    return found && !isSure ? perhaps(found) : found;
  }

  /** The candidates that take as many arguments, and type arguments if it has any, as the call gives. */
  #match(candidates: Candidate[], { unit, call }: Query): Match[] {
    const { overloads } = this.evaluator, { callee } = call;
    const takes = ({ symbol }: Candidate) =>
      callee.is !== "generic" || overloads.typeParametersOf(symbol).length === callee.args.length;
    return overloads.match(candidates.filter(takes), unit, call);
  }

  #choose(candidates: Candidate[], query: Query): Value | undefined {
    return this.#best(this.#match(candidates, query).filter(isPossible), query);
  }

  #best(matches: Match[], { unit, call }: Query): Value | undefined {
    const best = new Specificity(this.evaluator, unit, call).best(matches);
    return best[0] && { is: "symbols", group: best.map(({ symbol }) => symbol), receiver: best[0].receiver };
  }

  /** The method that makes a type itself callable, where none of its constructors takes the arguments. */
  #invokedOnType(found: ValueOf<"symbols">, query: Query): Value | undefined {
    const name = query.unit.semantics.operators?.callMethod, type = typeOf(found);
    if (!name || !type) return undefined;
    const methods = this.evaluator.members.declared(type.of, name).filter(({ definition }) => definition.isStatic);
    if (methods.length === 0 || this.constructors(type, query.unit, query.call).length > 0) return undefined;
    return this.#choose(methods.map((symbol) => ({ symbol })), query);
  }

  /** What can be called and is no method: a type, a variable that holds a function, the accessor of a component. */
  #other(found: Value, query: Query): Value {
    const { unit, call } = query;
    if (found.is !== "symbols") return found;
    const invoked = this.#invokedOnType(found, query);
    if (invoked) return invoked;
    const group = found.group.filter((symbol) => {
      if (isMethod(symbol) || isTypeKind(symbol.kind)) return !isMethod(symbol);
      const held = this.evaluator.underlying(this.evaluator.content({ ...found, group: [symbol] }));
      const isCallable = this.evaluator.invocations.signaturesOf(held, unit).length > 0;
      return isCallable || (symbol.kind === "property" && call.args.length === 0);
    });
    return group.length > 0 ? { ...found, group } : NOT_KNOWN;
  }
}

/** A method that only implements an interface's yields to a visible one with the same parameters. */
function privateLast(methods: readonly LinkedSymbol[]): LinkedSymbol[] {
  return sortedBy(methods, ({ visibility }) => Number(visibility === "private"));
}

function typeOf({ group }: ValueOf<"symbols">): Instance | undefined {
  const type = group.find(({ kind }) => isTypeKind(kind));
  return type && instanceOf(type);
}
