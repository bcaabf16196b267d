import type { LinkedSymbol, Unit } from "./units.ts";

/** The definition that a prototype stands for in the file `from`; the symbol itself if it is none, or none is known. */
export function definitionBehind(symbol: LinkedSymbol, from: Unit, units: ReadonlyMap<string, Unit>): LinkedSymbol {
  const place = symbol.definition.isDeclaration && symbol.unit.rules.definitionOf?.(symbol, from.path);
  return place ? units.get(place.path)!.symbols[place.index] : symbol;
}
