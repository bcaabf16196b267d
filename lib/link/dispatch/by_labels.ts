/** Calls in which the labels of the arguments are part of the function's name. */

import { distinctBy, firstOf, preferring } from "../../base/collections.ts";
import type { Call, Local } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import { typeAmong } from "../inference/invocations.ts";
import { declaredParameters, functionOf, type LinkedSymbol, type Unit } from "../units.ts";
import { instanceOf, mapOptions, NOT_KNOWN, siteOf, union, type Value, type ValueOf } from "../values.ts";
import { ByArity } from "./by_arity.ts";
import { isPossible, type Match } from "./overloads.ts";

type Group = ValueOf<"symbols">;

export class ByLabels extends ByArity {
  constructor(evaluator: Evaluator, private readonly takes: (parameters: readonly Local[], call: Call) => boolean) {
    super(evaluator);
  }

  override calleeOf(unit: Unit, call: Call): Value {
    return mapOptions(
      this.evaluator.denote(call.callee, { unit, within: call.within }),
      (callee) => callee.is === "symbols" && callee.group.some(isFunction) ? this.#narrow(callee, unit, call) : callee,
    );
  }

  /** The types of the arguments have no say, since it is for one of them that this is asked. */
  override expectedBy(unit: Unit, call: Call, position: number, label?: string): Value {
    if (label === undefined) return super.expectedBy(unit, call, position);
    const { evaluator } = this, callee = evaluator.denote(call.callee, { unit, within: call.within });
    if (callee.is !== "symbols") return NOT_KNOWN;
    const type = typeAmong(callee.group);
    const takers = (type ? evaluator.invocations.constructorsOf(type) : callee.group)
      .filter((it) => isFunction(it) && this.takes(declaredParameters(it), call));
    // Without a constructor for them, the labels are the type's fields.
    if (type && takers.length === 0) return evaluator.content(evaluator.member(instanceOf(type), label) ?? NOT_KNOWN);
    const expected = union(takers.map((taker) => {
      const parameter = declaredParameters(taker).filter((it) => (it.label ?? "") === label).at(label ? 0 : position);
      const type = parameter?.isRest && parameter.type?.is === "collection" ? parameter.type.element : parameter?.type;
      return type ? evaluator.type(type, siteOf(taker, callee.receiver)) : NOT_KNOWN;
    }));
    return expected.is === "union" ? NOT_KNOWN : expected;
  }

  /**
   * The one function that takes the call's labels, which may be further up than the first of its name. If none does, the
   * function is from outside; if several do and the types do not tell, it is not known.
   */
  #narrow(callee: Group, unit: Unit, call: Call): Value {
    const isStatic = this.#isOnType(unit, call);
    const fits = (it: LinkedSymbol) =>
      (it.visibility !== "private" || it.unit === unit) && isFunction(it) && this.takes(declaredParameters(it), call);
    const found = firstOf(this.#groupsFrom(callee, unit, call), (level) => {
      const onSide = preferring(
        level.group.filter(fits),
        ({ definition }) => Boolean(definition.isStatic) === isStatic,
      );
      // An interface's requirement stands for its default, and the branches of an `#if` for one another.
      const declared = preferring(onSide, ({ definition }) => Boolean(definition.isDeclaration));
      const group = distinctBy(declared, ({ signature }) => signature);
      return group.length > 0 ? { ...level, group } : undefined;
    });
    return found && found.group.length > 1 ? this.#byTypes(found, unit, call) : found ?? NOT_KNOWN;
  }

  /** Overloads may differ in their result or in the type of a closure alone, which the arguments do not show. */
  #byTypes(callee: Group, unit: Unit, call: Call): Value {
    const { overloads } = this.evaluator, { group, receiver } = callee;
    const matches = group.flatMap((symbol) => overloads.match([{ symbol, receiver }], unit, call));
    const [best, ...rivals] = matches.length === group.length ? overloads.best(matches.filter(isPossible)) : [];
    const typesOf = ({ passed }: Match) => passed.map(({ type }) => type).join();
    const isClear = best && rivals.length === 0 && matches.every((it) => it === best || typesOf(it) !== typesOf(best));
    return isClear ? { ...callee, group: [best.symbol] } : NOT_KNOWN;
  }

  #isOnType(unit: Unit, { callee, within }: Call): boolean {
    if (callee.is === "member") return this.evaluator.value(callee.of, { unit, within }).is === "symbols";
    return Boolean(unit.symbolAt(within)?.definition.isStatic);
  }

  /** The definitions of the callee's name, from the nearest outwards. */
  *#groupsFrom(callee: Group, unit: Unit, call: Call): Generator<Group> {
    const { members } = this.evaluator, { name } = callee.group[0], { receiver } = callee;
    if (!receiver) return yield callee;
    const self = receiver.self.is === "instance" ? receiver.self : receiver.declarer;
    const lineage = members.lineage(self);
    const start = lineage.findIndex((type) => type.is === "instance" && type.of === receiver.declarer.of);
    // An extension from another module is no part of the lineage.
    if (start === -1) yield callee;
    for (const declarer of lineage.slice(Math.max(0, start))) {
      if (declarer.is !== "instance") continue;
      yield { is: "symbols", group: members.own(declarer.of, name) ?? [], receiver: { self, declarer } };
    }
    const global = call.callee.is === "name" ? this.evaluator.scopesOf(unit).atTopLevel(unit, name) : undefined;
    if (global?.is === "symbols") yield global;
  }
}

function isFunction(symbol: LinkedSymbol): boolean {
  return symbol.kind !== "property" && functionOf(symbol) !== undefined;
}
