import { ANY } from "./reads.ts";
import type { LinkedSymbol, Unit } from "./units.ts";

/** The definition that a prototype stands for in the file `from`; the symbol itself if it is none, or none is known. */
export function definitionBehind(symbol: LinkedSymbol, from: Unit): LinkedSymbol {
  const { rules: { scoping }, index } = symbol.unit;
  if (!symbol.definition.isDeclaration || scoping?.by !== "declarations") return symbol;
  index.reads.add(ANY.definition, symbol.name);
  const place = scoping.definitionOf(symbol, from.path);
  return place ? index.units.get(place.path)!.symbolAt(place.index) : symbol;
}
