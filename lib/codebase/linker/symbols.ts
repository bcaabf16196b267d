/** Gives a file's definitions their qualified names and their ids, which depend on that file alone. */

import { countBy } from "../../base/collections.ts";
import { clip } from "../../base/text.ts";
import { lastName } from "../../languages/expr.ts";
import type { LinkedSymbol, Unit } from "./units.ts";

const LONGEST_SUFFIX = 80;
const NO_SYMBOLS: LinkedSymbol[] = [];

/** One symbol for each definition, by its index. */
export function createSymbols(unit: Unit): LinkedSymbol[] {
  const symbols: LinkedSymbol[] = [];
  const idPrefix = `${unit.path}::`;
  const groups = new Map<string, LinkedSymbol[]>();
  for (const [index, definition] of unit.facts.definitions.entries()) {
    const { name, kind, start, end, signature, doc, visibility, within } = definition;
    const owner = within === undefined ? undefined : symbols[within];
    const qualifiedName = dotted(owner?.qualifiedName, dotted(definition.owner && lastName(definition.owner), name));
    const pointer = definition.implementing ? `${qualifiedName}(${definition.implementing})` : qualifiedName;
    if (!groups.has(pointer)) groups.set(pointer, []);
    const group = groups.get(pointer)!;
    if (definition.isRepeat && group.length > 0) {
      symbols.push(group[0]);
      continue;
    }
    const symbol: LinkedSymbol = {
      id: idPrefix + pointer,
      path: unit.path,
      name,
      qualifiedName,
      kind,
      start,
      end,
      signature,
      doc,
      visibility,
      isPublic: false,
      isTest: definition.isTest ?? (unit.rules.isTestOnly?.(unit.path) || undefined),
      owner: definition.owner ? undefined : owner,
      members: [],
      ancestors: NO_SYMBOLS,
      unit,
      definition,
      index,
    };
    symbol.owner?.members.push(symbol);
    group.push(symbol);
    symbols.push(symbol);
  }
  for (const group of groups.values()) if (group.length > 1) tellApart(group);
  return symbols;
}

function dotted(prefix: string | undefined, name: string): string {
  return prefix === undefined ? name : [prefix, name].join(".");
}

/** Adds to each id its parameters or else its kind, and a number where even that is shared. */
function tellApart(group: LinkedSymbol[]): void {
  const suffixes = group.map((symbol) => `(${parametersIn(symbol) ?? symbol.kind})`);
  const shared = countBy(suffixes, (suffix) => suffix);
  const seen = new Map<string, number>();
  group.forEach((symbol, i) => {
    const ordinal = (seen.get(suffixes[i]) ?? 0) + 1;
    seen.set(suffixes[i], ordinal);
    symbol.id += shared.get(suffixes[i]) === 1 ? suffixes[i] : `${suffixes[i]}#${ordinal}`;
  });
}

/** What stands in the first parentheses after the name in a function's signature. */
function parametersIn({ name, signature, definition }: LinkedSymbol): string | undefined {
  const open = signature.indexOf("(", signature.indexOf(name) + name.length);
  if (open === -1 || definition.value?.is !== "function") return undefined;
  let close = open;
  for (let depth = 0; close < signature.length; close++) {
    if (signature[close] === "(") depth++;
    else if (signature[close] === ")" && --depth === 0) break;
  }
  return clip(signature.slice(open + 1, close), LONGEST_SUFFIX);
}
