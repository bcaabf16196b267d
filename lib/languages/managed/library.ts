/** Helps to write down the standard libraries of the JVM and .NET. */

import type { BuiltinTypes } from "../semantics.ts";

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
