/** What the readers of Python's ORMs share. */

import { distinctBy } from "../../base/collections.ts";
import type { Expr } from "../../languages/expr.ts";
import type { PlacedCall, Survey } from "../linker/survey.ts";
import { type LinkedSymbol, symbolsOf } from "../linker/units.ts";
import { type Site, siteOf } from "../linker/values.ts";

/** The classes that derive from one of the library's bases. */
export function classesDeriving(base: RegExp, library: RegExp, survey: Survey): LinkedSymbol[] {
  return survey.unitsUsing(library).flatMap(symbolsOf)
    .filter((type) => type.definition.bases && survey.outsideBases(type).some((name) => base.test(name)));
}

/** The attributes that the bodies of a class and its ancestors declare, the inherited first. */
export function attributesOf(type: LinkedSymbol, survey: Survey): LinkedSymbol[] {
  const ancestry = survey.ancestry(type);
  const declared = (owner: LinkedSymbol) =>
    owner.members.filter(({ kind, name, signature }) =>
      kind === "field" && !name.startsWith("__") && !signature.startsWith("self.")
    );
  const inForce = new Set(distinctBy(ancestry.flatMap(declared), ({ name }) => name));
  return ancestry.toReversed().flatMap(declared).filter((attribute) => inForce.has(attribute));
}

/** The call that gives an attribute its value. */
export function callOf(attribute: LinkedSymbol, { origins }: Survey): PlacedCall | undefined {
  const { value } = attribute.definition;
  return value && origins.callBehind(value, siteOf(attribute));
}

/** What a class's body assigns to `name`. */
export function settingOf(type: LinkedSymbol | undefined, name: string): Expr | undefined {
  return type?.members.find((member) => member.name === name)?.definition.value;
}

/** The model that an argument names, in quotes or not. */
export function targetOf(expr: Expr | undefined, site: Site, survey: Survey): string | undefined {
  if (!expr) return undefined;
  return survey.origins.text(expr, site) ?? survey.symbolNamed(expr, site)?.qualifiedName ??
    survey.outsideName(expr, site);
}
