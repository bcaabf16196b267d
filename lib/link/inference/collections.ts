/** What comes out of lists, maps and tuples. */

import type { Semantics } from "../../languages/semantics.ts";
import {
  type Collection,
  external,
  mapOptions,
  NOT_KNOWN,
  PRIMITIVE,
  union,
  type Value,
  type ValueOf,
} from "../values.ts";
import { marked } from "./optionals.ts";

export function elementOf(of: Value): Value {
  if (of.is === "collection") return of.element;
  if (of.is === "tuple") return union(of.items);
  return of.is === "external" ? external(of.name, "[]") : NOT_KNOWN;
}

export function itemOf(of: Value, position: number): Value {
  return of.is === "tuple" ? of.items.at(position) ?? NOT_KNOWN : elementOf(of);
}

/** A key of a map. A channel or iterator has only elements, and a list's indexes have no members to confuse. */
export function keyOf(of: Value): Value {
  return of.is === "collection" ? of.key ?? of.element : NOT_KNOWN;
}

/** What a loop over `of` gives. */
export function iterated(of: Value, semantics: Semantics): Value {
  if (of.is !== "collection" || !of.key) return elementOf(of);
  return semantics.operators?.loopsOverKeys ? of.key : entryOf(of);
}

function entryOf({ key = PRIMITIVE, element }: Collection): Value {
  return { is: "tuple", items: [key, element] };
}

/** What an outside generic type with these arguments amounts to, if the language knows it. */
export function unwrapped(
  generic: Value,
  args: readonly Value[],
  { library }: Semantics,
): Value | undefined {
  const { wrappers, pointerMethods } = library ?? {};
  if (!wrappers || generic.is !== "external" || args.length === 0) return undefined;
  const name = generic.name.slice(generic.name.lastIndexOf(".") + 1);
  if (!Object.hasOwn(wrappers, name)) return undefined;
  if (wrappers[name] === "pointer") {
    const hidden = pointerMethods?.[name];
    return hidden && args[0].is === "instance" ? { ...args[0], hidden } : args[0];
  }
  const isMap = wrappers[name] === "map" && args.length > 1;
  return { is: "collection", name, ...isMap ? { element: args[1], key: args[0] } : { element: args[0] } };
}

/** A member of a map, in a language where `table.key` can be one of its entries. */
export function entryOrMember(member: Value, { operators }: Semantics): Value {
  const isEntry = member.is === "builtin" && member.of.key && operators?.mapMembers?.has(member.name) === false;
  return isEntry ? member.of.element : member;
}

/** The result of a method of a built-in collection. `passedResult` gives that of the function which it is passed. */
export function builtinResult(
  { of, name }: ValueOf<"builtin">,
  semantics: Semantics,
  passedResult: () => Value | undefined,
): Value {
  const collectionMethods = semantics.library?.collectionMethods ?? {};
  switch (Object.hasOwn(collectionMethods, name) && collectionMethods[name]) {
    case "element":
      return of.element;
    case "mapped":
      return { is: "collection", element: passedResult() ?? NOT_KNOWN };
    case "selected":
      return passedResult() ?? of.element;
    case "optional element":
      return marked(of.element, true);
    case "same":
      return of;
    case "values":
      return { is: "collection", element: of.element };
    case "items":
      return { is: "collection", element: iterated(of, semantics) };
    case "keys":
      return { is: "collection", element: of.key ?? PRIMITIVE };
    case "entries":
      return { is: "collection", element: entryOf(of) };
    default:
      return NOT_KNOWN;
  }
}

/** `list.first` is a value by itself where it is not called, in a language with optionals. */
export function asProperty(value: Value, semantics: Semantics): Value {
  return semantics.optionals
    ? mapOptions(value, (it) => it.is === "builtin" ? builtinResult(it, semantics, () => undefined) : it)
    : value;
}
