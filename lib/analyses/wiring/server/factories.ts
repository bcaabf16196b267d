/** What the factories of Laravel's models make. */

import type { Call } from "../../../languages/facts.ts";
import type { LibraryTypes } from "../../../link/inference/library_types.ts";
import { instanceOf, type Site, type Value } from "../../../link/values.ts";
import { Lookup } from "../../lookup.ts";

const MAKING = /^(?:create|make)(?:One|Many)?(?:Quietly)?$/;
const COUNTING = /^(?:count|times|forEachSequence)$/;

export class FactoryTypes extends Lookup implements LibraryTypes {
  /** `Boat::factory()->create()` is a boat, and with a count anywhere in the chain a collection of them. */
  result({ callee }: Call, site: Site): Value | undefined {
    if (callee.is !== "member" || !MAKING.test(callee.name)) return undefined;
    let isMany = callee.name.includes("Many");
    for (let chain = callee.of; chain.is === "call";) {
      const { callee: step, args: [first] }: Call = site.unit.facts.calls[chain.index];
      if (step.is !== "member") return undefined;
      isMany ||= COUNTING.test(step.name) || (step.name === "factory" && first !== undefined && first.is !== "record");
      const model = step.name === "factory" ? this.symbolNamed(step.of, site) : undefined;
      if (model?.kind === "class" && this.outsideBases(model).some((it) => it.endsWith(".Factories.HasFactory"))) {
        const element = instanceOf(model);
        return isMany && !callee.name.includes("One") ? { is: "collection", element } : element;
      }
      chain = step.of;
    }
  }
}
