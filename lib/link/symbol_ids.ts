/** Gives a file's definitions their qualified names and their ids, which depend on that file alone. */

import { countBy, firstOf } from "../base/collections.ts";
import { clip } from "../base/text.ts";
import { lastName } from "../languages/expr.ts";
import type { Definition } from "../languages/facts.ts";

const LONGEST_SUFFIX = 80;
const SEPARATOR = "::";

export interface Naming {
  id: string;
  qualifiedName: string;
  /** That of the definition. A repeated definition has the naming of the first. */
  index: number;
}

/** How stored JSON refers to a symbol. */
export interface SymbolLink {
  "@": string;
}

/** One naming for each definition, by its index. */
export function nameDefinitions(path: string, definitions: readonly Definition[]): Naming[] {
  const namings: Naming[] = [];
  const idPrefix = path + SEPARATOR;
  const groups = new Map<string, Naming[]>();
  definitions.forEach(({ name, within, owner, implementing, isRepeat }, index) => {
    const outer = within === undefined ? undefined : namings[within].qualifiedName;
    const qualifiedName = dotted(outer, dotted(owner && lastName(owner), name));
    const pointer = implementing ? `${qualifiedName}(${implementing})` : qualifiedName;
    const group = groups.get(pointer);
    if (isRepeat && group) return namings.push(group[0]);
    const naming = { id: idPrefix + pointer, qualifiedName, index };
    namings.push(naming);
    if (group) group.push(naming);
    else groups.set(pointer, [naming]);
  });
  for (const group of groups.values()) if (group.length > 1) tellApart(group, definitions);
  return namings;
}

/** Finds a symbol by its id. A path may hold the separator too, so each place where that stands is tried. */
export function findById<Found>(id: string, findIn: (path: string) => Found | undefined): Found | undefined {
  const end = id.indexOf(SEPARATOR);
  return findIn(id.slice(0, end)) ?? firstOf(id.matchAll(/(?=::)/g), ({ index }) => findIn(id.slice(0, index)));
}

function dotted(prefix: string | undefined, name: string): string {
  return prefix === undefined ? name : [prefix, name].join(".");
}

/** Adds to each id its parameters or else its kind, and a number where even that is shared. */
function tellApart(group: Naming[], definitions: readonly Definition[]): void {
  const suffixes = group.map(({ index }) => `(${parametersIn(definitions[index]) ?? definitions[index].kind})`);
  const shared = countBy(suffixes, (suffix) => suffix);
  const seen = new Map<string, number>();
  group.forEach((naming, i) => {
    const ordinal = (seen.get(suffixes[i]) ?? 0) + 1;
    seen.set(suffixes[i], ordinal);
    naming.id += shared.get(suffixes[i]) === 1 ? suffixes[i] : `${suffixes[i]}#${ordinal}`;
  });
}

/** What stands in the first parentheses after the name in a function's signature. */
function parametersIn({ name, signature, value }: Definition): string | undefined {
  const open = signature.indexOf("(", signature.indexOf(name) + name.length);
  if (open === -1 || value?.is !== "function") return undefined;
  let close = open;
  for (let depth = 0; close < signature.length; close++) {
    if (signature[close] === "(") depth++;
    else if (signature[close] === ")" && --depth === 0) break;
  }
  return clip(signature.slice(open + 1, close), LONGEST_SUFFIX);
}
