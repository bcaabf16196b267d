/** Helps to write down the standard libraries of the JVM and .NET. */

import type { BuiltinTypes, LibraryMembers, LibraryType } from "../semantics.ts";

/** The words of a list that spaces divide. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** A table of kinds by name, from a list of names for each kind. */
export function byName<Kind extends string>(lists: Record<Kind, string>): Record<string, Kind> {
  return Object.fromEntries(
    Object.entries<string>(lists).flatMap(([kind, list]) => words(list).map((name) => [name, kind as Kind])),
  );
}

/** Conversions by type, from a list of words for each. */
export function conversionsOf(lists: Record<string, string>): BuiltinTypes["conversions"] {
  return new Map(Object.entries(lists).map(([type, list]) => [type, words(list)]));
}

/** Each type with all its bases, the nearest first, from lists of types that have the same direct bases. */
export function supertypesOf(lists: Record<string, string>): BuiltinTypes["supertypes"] {
  const direct = new Map(
    Object.entries(lists).flatMap(([types, bases]) => words(types).map((type) => [type, bases ? words(bases) : []])),
  );
  return new Map([...direct].map(([type, bases]) => {
    const all = new Set(bases);
    for (const base of all) direct.get(base)?.forEach((further) => all.add(further));
    return [type, [...all]];
  }));
}

/** Reads `Set<Tuple<0,1>>`: a digit is one of the owner's type arguments, and `mapped` what a lambda returns. */
function libraryType(written: string): LibraryType {
  const tokens = written.match(/\w+|[<>]/g)!;
  const read = (): LibraryType => {
    const name = tokens.shift()!, args: LibraryType[] = [];
    if (name === "mapped") return name;
    if (/^\d$/.test(name)) return Number(name);
    if (tokens[0] !== "<") return { name, args };
    for (tokens.shift(); tokens.at(0) !== ">";) args.push(read());
    tokens.shift();
    return { name, args };
  };
  return read();
}

/** A table of members, from the names that some owners have for each type. */
export function membersOf(lists: Record<string, Record<string, string>>): LibraryMembers {
  const members = new Map<string, Map<string, LibraryType>>();
  for (const [owners, byType] of Object.entries(lists)) {
    for (const [written, names] of Object.entries(byType)) {
      const type = libraryType(written);
      for (const name of words(names)) {
        if (!members.has(name)) members.set(name, new Map());
        for (const owner of words(owners)) members.get(name)!.set(owner, type);
      }
    }
  }
  return members;
}

/** The types of functions, from the names that have each signature. A signature lists the result last. */
export function functionalTypes(lists: Record<string, string>): BuiltinTypes["functional"] {
  return new Map(
    Object.entries(lists).flatMap(([signature, names]) => {
      const types = words(signature).map(libraryType);
      return words(names).map((name) => [name, { parameters: types.slice(0, -1), result: types.at(-1)! }]);
    }),
  );
}

/** The type of a number, character or boolean, by the names that C, Java and C# share. */
export function typeOfLiteral(written: string): string | undefined {
  if (written === "null") return undefined;
  if (written === "true" || written === "false") return "boolean";
  if (written.startsWith("'")) return "char";
  if (/l$/i.test(written)) return "long";
  if (/^-?0x/i.test(written)) return "int";
  if (/m$/i.test(written)) return "decimal";
  if (/f$/i.test(written)) return "float";
  return /[.de]/i.test(written) ? "double" : "int";
}
