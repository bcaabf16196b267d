/** The steps through places that spell the name of a definition or file, and that the linker could not settle. */

import type { CodeSymbol, Graph } from "../../../link/graph.ts";
import { possibleReferencesToFile } from "../possible/files.ts";
import type { PossibleReference, Reason } from "../possible/reference.ts";
import { possibleReferences } from "../possible/symbols.ts";
import { isInTestCode, type Step, stepAlong } from "./steps.ts";

const DOUBT = { likely: 1, plausible: 2, remote: 5 };
/** What one test defines is seldom what another means. */
const DOUBT_OF_TEST_CODE = 2;
const IN_TEXT: ReadonlySet<Reason> = new Set(["string", "template", "setting", "data"]);

/**
 * The more definitions share the name, the less likely a place is to mean this one. A plain word in a string counts only
 * for what `isChanged` itself.
 */
export function stepsByName(graph: Graph, symbol: CodeSymbol, isChanged: boolean): Step[] {
  const isOfTests = isInTestCode(graph, symbol);
  const places = possibleReferences(graph, symbol)
    .filter(({ likelihood, reason }) => isChanged || likelihood !== "remote" || !IN_TEXT.has(reason))
    .filter((place) => place.from !== symbol && (!isOfTests || isInTestCode(graph, place.from ?? place)));
  if (places.length === 0) return [];
  const namesakes = graph.symbolsNamed(symbol.name).filter((it) => it === symbol || !isInTestCode(graph, it));
  // Only half a bit for each doubling, since one place often calls several of them in turn.
  const doubt = Math.log2(namesakes.length) / 2 + (isOfTests ? DOUBT_OF_TEST_CODE : 0);
  return places.flatMap((place) => stepToPlace(place, doubt));
}

/** The places that spell a file's path or module. */
export function stepsToMentions(graph: Graph, path: string): Step[] {
  return possibleReferencesToFile(graph, path).flatMap((place) => stepToPlace(place, 0));
}

/** None for prose, which cannot break. */
function stepToPlace(place: PossibleReference, doubt: number): Step | [] {
  if (place.likelihood === "prose") return [];
  const possible = IN_TEXT.has(place.reason) ? "text" : "unsettled";
  return { ...stepAlong(place), doubt: doubt + DOUBT[place.likelihood], possible };
}
