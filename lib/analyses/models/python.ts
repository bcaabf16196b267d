/** What the readers of Python's ORMs share. */

import { distinctBy } from "../../base/collections.ts";
import type { Expr } from "../../languages/expr.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { type Site, siteOf } from "../../link/values.ts";
import type { Trait } from "../analysis.ts";
import type { PlacedCall } from "../calls.ts";
import type { Lookup } from "../lookup.ts";
import type { ValueTracer } from "../value_tracer.ts";

/** The classes that derive from one of the library's bases. */
export function classesDeriving(base: RegExp, library: Trait, tracer: ValueTracer): LinkedSymbol[] {
  return tracer.unitsUsing(library).flatMap(({ symbols }) => symbols)
    .filter((type) => type.definition.bases && tracer.outsideBases(type).some((name) => base.test(name)));
}

/** The attributes that the bodies of a class and its ancestors declare, the inherited first. */
export function attributesOf(type: LinkedSymbol, lookup: Lookup): LinkedSymbol[] {
  const ancestry = lookup.ancestry(type);
  const declared = (owner: LinkedSymbol) =>
    owner.members.filter(({ kind, name, signature }) =>
      kind === "field" && !name.startsWith("__") && !signature.startsWith("self.")
    );
  const inForce = new Set(distinctBy(ancestry.flatMap(declared), ({ name }) => name));
  return ancestry.toReversed().flatMap(declared).filter((attribute) => inForce.has(attribute));
}

/** The call that gives an attribute its value. */
export function callOf(attribute: LinkedSymbol, { origins }: Lookup): PlacedCall | undefined {
  const { value } = attribute.definition;
  return value && origins.callBehind(value, siteOf(attribute));
}

/** What a class's body assigns to `name`. */
export function settingOf(type: LinkedSymbol | undefined, name: string): Expr | undefined {
  return type?.members.find((member) => member.name === name)?.definition.value;
}

/** The model that an argument names, in quotes or not. */
export function targetOf(expr: Expr | undefined, site: Site, lookup: Lookup): string | undefined {
  if (!expr) return undefined;
  return lookup.origins.text(expr, site) ?? lookup.symbolNamed(expr, site)?.qualifiedName ??
    lookup.outsideName(expr, site);
}
