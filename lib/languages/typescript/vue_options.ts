/** A Vue component that is an object of options. Its instance has what `props`, `setup`, `data` and the rest give. */

import { memoizeWeakly } from "../../base/collections.ts";
import { either, type Expr, type Field, signature, SPREAD, typeOfValue, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, outermostWrapper } from "./expressions.ts";
import { setReceiver } from "./local_functions.ts";
import { impliedLocal } from "./locals.ts";
import { fieldOf, fieldsOf, merged, resultOf } from "./shapes.ts";
import { COMMON_MEMBERS, computedBy, propertiesOf } from "./vue_library.ts";

export interface ComponentOptions {
  /** The index of the definition that they stand in. */
  within?: number;
  instance: Expr;
  /** The members that the options list by name. */
  listed: Field[];
  /** Those that it registers for its template. */
  components: Field[];
}

const MAKER = /^(?:define(?:Nuxt)?Component|Vue(?:\.(?:extend|component|mixin|createApp))?|createApp)$/;
/** Their functions have the instance as `this`. */
const SECTIONS = /^(?:methods|computed|watch)$/;

export const componentOptionsIn = memoizeWeakly((_: FactBuilder): ComponentOptions[] => []);

/** By the id of a `setup` function. */
const setupTypesIn = memoizeWeakly((_: FactBuilder) => new Map<number, Expr>());

/** The type of a function, if it is a component's `setup`. */
export function typeOfSetup(node: Node, file: FactBuilder): Expr | undefined {
  return setupTypesIn(file).get(node.id);
}

/** Notes what `this` and the `props` of `setup` are, if an object holds the options of a component. */
export function readComponentOptions(object: Node, file: FactBuilder): void {
  if (!isOptions(object, file)) return;
  const options = expression(object, file), option = (name: string) => fieldOf(options, name);
  const properties = impliedLocal({ values: [propertiesOf(option("props"))] }, object, file);
  // A computed property is a function to those who ask for its users, and its value to those who go on from it.
  const computed = fieldsOf(option("computed")).map(([name, it]): Field => [
    name,
    name === SPREAD ? it : either([fieldOf(it, "get") ?? it, computedBy(it)]),
  ]);
  const listed = [...fieldsOf(propertiesOf(option("props"))), ...fieldsOf(option("methods")), ...computed];
  const made = [option("data"), option("asyncData"), option("setup")].flatMap((it) => it ? resultOf(it) : []);
  // A spread from outside, as of `mapState`, answers to any name, so it must be asked after these.
  const fields: Field[] = [[SPREAD, COMMON_MEMBERS], ...listed, ...fieldsOf(merged(...made))];
  const instance = impliedLocal({ values: [{ is: "record", fields }] }, object, file);
  componentOptionsIn(file).push({
    within: file.scope.definition,
    instance,
    listed,
    components: fieldsOf(option("components")),
  });

  setReceiver(object, instance, file);
  for (const part of parts(object)) {
    const name = (field(part, "key") ?? field(part, "name"))?.text ?? "", value = field(part, "value") ?? part;
    if (name === "setup") setupTypesIn(file).set(value.id, signature([typeOfValue(properties)], UNKNOWN));
    // A watcher or a computed property may be an object of functions.
    const holders = SECTIONS.test(name) ? [value, ...parts(value).flatMap((it) => field(it, "value") ?? [])] : [];
    for (const holder of holders) if (holder.type === "object") setReceiver(holder, instance, file);
  }
}

function isOptions(object: Node, file: FactBuilder): boolean {
  const place = outermostWrapper(object).parent;
  if (place?.type === "export_statement") return file.path.endsWith(".vue");
  if (place?.type !== "arguments") return false;
  const callee = field(place.parent, "function") ?? field(place.parent, "constructor");
  return callee !== undefined && callee.endIndex - callee.startIndex < 20 && MAKER.test(file.text(callee));
}
