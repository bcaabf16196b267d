/** How well a value suits the type of a parameter, for choosing among overloads. */

import { memoize } from "../../base/collections.ts";
import type { BuiltinTypes } from "../../languages/semantics.ts";
import type { Members } from "../inference/members.ts";
import { type Instance, optionsOf, outsideInstance, type Value, type ValueOf } from "../values.ts";

/**
 * The lower the better. Below `UNSURE` it counts the steps from the value's type to the parameter's. A type that every
 * value has is certain too, but gives way to any other that may fit.
 */
export type Distance = number;

export const UNSURE: Distance = 20;
export const ANY_TYPE_PARAMETER: Distance = 40;
const ANY_VALUE: Distance = 50;
export const IMPOSSIBLE: Distance = Infinity;

export class Conversions {
  constructor(private readonly members: Members, private readonly builtins: BuiltinTypes | undefined) {}

  /** The distance from a value to a type. Of several things that the value may be, the worst counts. */
  distance(value: Value, type: Value): Distance {
    if (type.is === "external" && this.builtins?.roots.has(this.#nameOf(type))) return ANY_VALUE;
    if (type.is === "external" && this.builtins?.exclusive?.has(this.#nameOf(type))) {
      return this.describe(value) === this.describe(type) ? 0 : IMPOSSIBLE;
    }
    return Math.max(...optionsOf(value).map((option) => this.#between(option, type)));
  }

  /** A type in a form that is equal wherever it is written. */
  describe(type: Value): string {
    if (type.is === "instance") return type.of.id;
    if (type.is === "collection") return `${type.name ?? ""}[${this.describe(type.element)}]`;
    return type.is === "external" ? this.#nameOf(type) : type.is;
  }

  #between(value: Value, type: Value): Distance {
    if (!["instance", "external", "collection", "function"].includes(type.is)) return UNSURE;
    switch (value.is) {
      case "instance":
        return this.#fromInstance(value, type);
      case "external":
        return value.isInstance ? this.#fromOutside(value, type) : UNSURE;
      case "collection":
        return this.#fromCollection(value, type);
      case "function":
        if (type.is === "instance") return type.of.kind === "interface" || type.of.kind === "type" ? 1 : IMPOSSIBLE;
        return type.is === "function" ? 0 : this.#isClosed(type) || type.is === "collection" ? IMPOSSIBLE : UNSURE;
      default:
        return UNSURE;
    }
  }

  /** One argument is compared with the parameter of every overload, in every ancestor. */
  readonly #stepsIn = memoize((lineage: readonly Value[]) =>
    new Map(lineage.map((type, steps) => [this.describe(type), steps] as const).reverse())
  );

  #fromInstance(value: Instance, type: Value): Distance {
    const lineage = this.members.lineage(value);
    const steps = this.#stepsIn(lineage).get(this.describe(type));
    if (steps !== undefined) return Math.min(steps, UNSURE - 1);
    if (this.#isClosed(type)) return IMPOSSIBLE;
    const isOpen = value.of.kind === "enum" || value.of.kind === "type" ||
      lineage.some(({ is }) => is === "unknown" || (is !== "instance" && type.is !== "instance"));
    return isOpen && (type.is !== "instance" || value.of.kind !== "enum") ? UNSURE : IMPOSSIBLE;
  }

  #fromOutside(value: ValueOf<"external">, type: Value): Distance {
    const conversions = this.builtins?.conversions.get(this.#nameOf(value));
    if (type.is === "instance") return IMPOSSIBLE;
    if (type.is === "collection" && type.name === this.#nameOf(value)) return 0;
    if (type.is === "collection" && conversions?.includes(type.name!)) return UNSURE - 1;
    if (type.is !== "external") return conversions || this.#isRoot(value) ? IMPOSSIBLE : UNSURE;
    if (this.#nameOf(value) === this.#nameOf(type)) return 0;
    if (!conversions) return this.#isClosed(type) || this.#isRoot(value) ? IMPOSSIBLE : UNSURE;
    const steps = conversions.indexOf(this.#nameOf(type));
    return steps === -1 ? IMPOSSIBLE : steps + 1;
  }

  #fromCollection(value: ValueOf<"collection">, type: Value): Distance {
    const isNamed = value.name !== undefined && this.builtins?.conversions.has(value.name);
    if (isNamed && type.is !== "collection") return this.#between(outsideInstance(value.name!), type);
    if (type.is !== "collection") return type.is === "external" && !this.#isClosed(type) ? UNSURE : IMPOSSIBLE;
    if (this.distance(value.element, type.element) === IMPOSSIBLE) return IMPOSSIBLE;
    return value.name === type.name ? 0 : UNSURE;
  }

  #isClosed(type: Value): boolean {
    return type.is === "external" && this.builtins?.conversions.has(this.#nameOf(type)) === true;
  }

  #isRoot(type: ValueOf<"external">): boolean {
    return this.builtins?.roots.has(this.#nameOf(type)) === true;
  }

  #nameOf({ name }: ValueOf<"external">): string {
    const last = name.slice(name.lastIndexOf(".") + 1).replace("()", "");
    return this.builtins?.synonyms.get(last) ?? last;
  }
}
