/** Works out what became of the code that a cite pointed at. Where two answers are possible, it gives neither. */

import { type Cite, formatRange } from "../../../base/cite.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import type { Mark } from "./anchors.ts";
import { type CodeIndex, contains } from "./code_index.ts";
import type { Fingerprint } from "./listing.ts";

export type Fate =
  /** The same code, at `place`, which may be where the cite points. */
  | { kind: "same"; place: Cite }
  /** Other code. `place` is its definition, where the cite stands for all of one. */
  | { kind: "changed"; place?: Cite }
  | { kind: "ambiguous"; candidates: Cite[] }
  | { kind: "gone" };

/** Follows a cite by its mark: within its own file first, and to another only when its definition has left. */
export function follow(cite: Cite, mark: Mark, index: CodeIndex): Fate {
  const { code, within } = mark;
  if (!code && within === undefined) {
    return { kind: "ambiguous", candidates: definitionsFor(cite, index).map((symbol) => placeOf(symbol, cite)) };
  }
  const matches = code ? index.matches(cite, code, within) : [];
  const atHome = matches.filter((place) => index.isAtHome(place, cite, mark));
  if (code && atHome.length > 0) {
    const place = atHome.length === 1 && !mark.twins ? atHome[0] : byItsSurroundings(atHome, cite, code, index);
    return place ? found(place, mark, index) : { kind: "ambiguous", candidates: atHome };
  }

  const definitions = index.qualified(within);
  const remaining = definitions.filter(({ path }) => path === cite.path);
  const related = matches.filter((place) => couldHaveMoved(cite, mark, place, index));
  const wasUnique = !mark.copies && !mark.twins;
  if (remaining.length > 0) {
    // Its name has stayed while its code has turned up elsewhere: the note may be about either.
    if (related.length === 0 || !wasUnique) return changed(remaining, cite, mark);
    return { kind: "ambiguous", candidates: [...related, ...remaining.map((symbol) => placeOf(symbol, cite))] };
  }
  if (related.length === 1 && wasUnique) return found(related[0], mark, index);
  if (related.length > 0) return { kind: "ambiguous", candidates: related };

  if (within === undefined && index.hasFile(cite.path)) return { kind: "changed" };
  if (definitions.length === 0) return { kind: "gone" };
  if (!mark.namesakes) return changed(definitions, cite, mark);
  return { kind: "ambiguous", candidates: definitions.map((definition) => placeOf(definition, cite)) };
}

/** The definitions that a cite without a mark may mean: those of its name in its file, or else anywhere. */
export function definitionsFor(cite: Cite, index: CodeIndex): CodeSymbol[] {
  const named = index.named(cite.symbol);
  const local = named.filter(({ path }) => path === cite.path);
  return local.length > 0 ? local : named;
}

/** Whether a cite runs across an edge of the definition that it names, as one does after lines have shifted. */
export function isAskew(cite: Cite, index: CodeIndex): boolean {
  const definition = index.definitionOf(cite);
  return definition !== undefined && !contains(definition, cite) && !contains(cite, definition);
}

/** The cite as it would be written for this definition. */
export function placeOf({ path, start, end }: CodeSymbol, cite: Cite): Cite {
  return { ...cite, path, start, end };
}

/** Whether two cites name the same lines. */
export function isSamePlace(a: Cite, b: Cite): boolean {
  return formatRange(a) === formatRange(b);
}

/** Lines may turn up anywhere by chance, so those without a name go only with their definition, or else their file. */
function couldHaveMoved(cite: Cite, { within }: Mark, place: Cite, index: CodeIndex): boolean {
  if (cite.symbol !== undefined) return true;
  return within === undefined ? !index.hasFile(cite.path) : index.definitionOf(place)?.qualifiedName === within;
}

function byItsSurroundings(places: Cite[], cite: Cite, code: Fingerprint, index: CodeIndex): Cite | undefined {
  const fitting = places.filter((place) => index.hasSurroundings(place, code));
  return fitting.length === 1 ? fitting[0] : fitting.find((place) => isSamePlace(place, cite));
}

/** The same lines are other code all the same when their definition has grown past them, or has another owner. */
function found(place: Cite, { within, whole }: Mark, index: CodeIndex): Fate {
  if (within === undefined) return { kind: "same", place };
  const definition = index.definitionOf(place);
  if (!definition) return { kind: "ambiguous", candidates: [place] };
  const hasGrown = whole !== undefined && definition.end - definition.start + 1 !== whole;
  if (hasGrown) return { kind: "changed", place: placeOf(definition, place) };
  return { kind: definition.qualifiedName === within ? "same" : "changed", place };
}

function changed(definitions: CodeSymbol[], cite: Cite, { kind, whole }: Mark): Fate {
  const candidates = definitions.map((definition) => placeOf(definition, cite));
  if (candidates.length > 1 || (kind && definitions[0].kind !== kind)) return { kind: "ambiguous", candidates };
  return { kind: "changed", place: whole === undefined ? undefined : candidates[0] };
}
