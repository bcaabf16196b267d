/** Vue's components that are registered for all templates, and the events that a component emits to its parents. */

import { type Expr, lastName } from "../../../languages/expr.ts";
import { type Call, isCallableKind } from "../../../languages/facts.ts";
import { camelCase, LISTENER_SIGN, pascalCase } from "../../../languages/typescript/names.ts";
import { type LinkedSymbol, localFunctionAt } from "../../../link/units.ts";
import type { Site } from "../../../link/values.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { componentsIn } from "./wrapped_components.ts";

export const vueComponents: Convention = {
  families: ["javascript"],
  wire(file) {
    const { unit } = file, isComponent = unit.path.endsWith(".vue");
    for (const call of unit.body.calls) {
      const site = { unit, within: call.within }, name = lastName(call.callee);
      if (name === "component" && call.callee.is === "member") register(call, site, file);
      else if (isComponent && call.form === "jsx") wireTag(call, site, file);
      else if (isComponent && name && /^\$?emits?$/.test(name)) wireEmit(call, site, file);
    }
  },
};

/** `app.component("PriceTag", PriceTag)`. */
function register({ args: [key, value] }: Call, site: Site, file: Wiring): void {
  const name = value && file.origins.text(key, site);
  const component = name ? componentsIn(value, site, file).at(-1) : undefined;
  if (component && !file.isSample(site.unit.path)) file.giveName(component, SPACE.tag, pascalCase(name!));
}

function wireTag({ callee, named = [], start }: Call, site: Site, file: Wiring): void {
  const component = componentsIn(callee, site, file).at(-1);
  if (!component) {
    const isFree = callee.is === "member" && callee.of.is === "import";
    if (isFree) file.useByName("jsx", { ...site, line: start }, SPACE.tag, callee.name);
    return;
  }
  for (const [key, value] of named) {
    const handler = handlerOf(value, site, file);
    if (handler) file.giveName(handler, SPACE.componentEvent, `${component.path} ${key}`);
  }
}

function handlerOf(written: Expr, site: Site, file: Wiring): LinkedSymbol | undefined {
  const value = file.evaluator.value(
    written.is === "call" ? site.unit.facts.calls[written.index].callee : written,
    site,
  );
  if (value.is === "function") return localFunctionAt(value.site.unit, value.index);
  return value.is === "symbols" && isCallableKind(value.group[0].kind) ? value.group[0] : undefined;
}

function wireEmit({ callee, args, start }: Call, site: Site, file: Wiring): void {
  const event = isOwnEmitter(callee, site, file) && file.origins.text(args[0], site);
  if (!event) return;
  const name = `${site.unit.path} ${LISTENER_SIGN}${camelCase(event)}`;
  file.useByName("emit", { ...site, line: start }, SPACE.componentEvent, name);
}

/** `$emit` of the instance, `emit` of the context of `setup`, or what `defineEmits` gives. Any other is a bus. */
function isOwnEmitter(callee: Expr, site: Site, file: Wiring): boolean {
  const { locals, calls } = site.unit.facts, { expr } = file.origins.follow(callee, site);
  if (expr.is === "call") return lastName(calls[expr.index]?.callee ?? expr) === "defineEmits";
  if (expr.is !== "member") return lastName(expr) === "$emit";
  if (expr.isImplied || expr.of.is === "self") return expr.name === "$emit";
  const local = expr.of.is === "name" && expr.of.local !== undefined ? locals[expr.of.local] : undefined;
  if (local?.isImplied) return expr.name === "$emit";
  const [context = expr.of] = local?.values ?? [];
  return context.is === "parameter" && context.position === 1;
}
