/** The types of the members of a language's standard library, as far as its tables give them. */

import { firstOf } from "../../base/collections.ts";
import { ANY_OWNER, ARRAY, type Library, type LibraryType, NOTHING, TUPLE } from "../../languages/semantics.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Unit } from "../units.ts";
import { external, NO_VALUES, NOT_KNOWN, outsideInstance, outsideTypeName, PRIMITIVE, type Value } from "../values.ts";
import { unwrapped } from "./collections.ts";

/** The name under which the library's tables list the type of a value from outside. */
export function libraryNameOf(value: Value, library: Library | undefined): string | undefined {
  if (value.is === "tuple") return TUPLE;
  if (value.is !== "collection" && value.is !== "external") return undefined;
  const written = value.name?.slice(value.name.lastIndexOf(".") + 1).replace("()", "") ?? ARRAY;
  return library?.types?.synonyms.get(written) ?? written;
}

export function typeArgumentsOf(value: Value): readonly Value[] {
  if (value.is === "collection") return value.key ? [value.key, value.element] : [value.element];
  return value.is === "tuple" ? value.items : value.is === "external" ? value.args ?? NO_VALUES : NO_VALUES;
}

/** A value of a type from the tables, as a member of `owner` has it. */
export function libraryValue(type: LibraryType, owner: Value, library: Library, mapped = () => NOT_KNOWN): Value {
  if (type === "mapped") return mapped();
  if (typeof type === "number") return typeArgumentsOf(owner)[type] ?? NOT_KNOWN;
  const args = type.args.map((arg) => libraryValue(arg, owner, library, mapped));
  if (type.name === NOTHING) return PRIMITIVE;
  if (type.name === ARRAY) return { is: "collection", element: args[0] };
  if (type.name === TUPLE) return { is: "tuple", items: args };
  return unwrapped(external(type.name), args, { library }) ?? outsideInstance(type.name, args);
}

/** The member of a value from outside, or the one that a value of ours inherits from there. */
export function libraryMember(
  owners: ReadonlyMap<string, LibraryType>,
  subject: Value,
  library: Library,
  evaluator: Evaluator,
  mapped?: () => Value,
): Value | undefined {
  const { supertypes, conversions } = library.types ?? {};
  const self = subject.is === "super" ? subject.self : subject;
  const found = firstOf(self.is === "instance" ? evaluator.members.lineage(self) : [self], (owner) => {
    const name = libraryNameOf(owner, library);
    // What an outside function gives is named after the function, and says nothing of its type.
    if (name === undefined || (owner.is === "external" && !owner.isInstance && outsideTypeName(owner) !== owner.name)) {
      return;
    }
    const declarer = [name, ...supertypes?.get(name) ?? conversions?.get(name) ?? []].find((it) => owners.has(it));
    const type = declarer === undefined ? undefined : owners.get(declarer);
    if (type === undefined) return undefined;
    // What a map inherits, it has as a collection of its entries.
    const isOfEntries = owner.is === "collection" && owner.key && library.wrappers?.[declarer!] === "list";
    const entries: Value = { is: "collection", element: { is: "tuple", items: typeArgumentsOf(owner) } };
    return libraryValue(type, isOfEntries ? entries : owner, library, mapped);
  });
  const universal = owners.get(ANY_OWNER);
  return found ?? (universal === undefined ? undefined : libraryValue(universal, self, library));
}

/** What a field or property of a value from outside holds. */
export function libraryProperty(of: Value, name: string, unit: Unit, evaluator: Evaluator): Value | undefined {
  const { library, operators } = unit.semantics;
  const owners = library?.properties?.get(name) ??
    library?.results?.get(operators?.accessorsOf?.(name, unit.path)?.getter ?? "");
  return owners && libraryMember(owners, of, library!, evaluator);
}
