/** `find`: symbols, files, routes and environment variables by name, the best match first. */

import type { Codebase } from "../../analyses/codebase.ts";
import { prominenceOf } from "../../analyses/prominence.ts";
import { formatRange } from "../../base/cite.ts";
import { distinctBy, memoize, memoizeWeakly } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { nameOf, withoutExtension } from "../../base/paths.ts";
import { counted } from "../../base/text.ts";
import type { CodeSymbol, Graph } from "../../link/graph.ts";
import { type FindAnswer, limit, type Summary } from "./answers.ts";
import { pointerOf, remoteness, summarize } from "./lookup.ts";
import { likeness, likenessByTypos, type Spelling, spellingOf } from "./matching.ts";

export type Findable = "symbol" | "file" | "route" | "env";

interface Candidate {
  what: Findable;
  /** The file that it stands in. */
  path: string;
  name: Spelling;
  /** The name with what leads up to it, for a query that has separators. */
  fullName: string;
  symbol?: CodeSymbol;
  describe(): Summary;
}

/** An exact match in a test ranks below a prefix in the product, and above a mere part of a name there. */
const OUTSIDE_PRODUCT = 31;
const MINOR_KINDS = new Set(["field", "variable"]);
/** Every part but a letter or two fits, which says more than that the letters stand somewhere in a name. */
const MISTYPED_IN_FULL = 90;
const USUAL_MATCHES = 15;
const SEPARATOR = /[./ ]/;
const AFTER_SEPARATOR = new RegExp(`(?<=${SEPARATOR.source})`);

/** A graph alone has no routes or variables to find. */
type Searched = Graph & Partial<Pick<Codebase, "routes" | "env">>;

const candidatesIn = memoizeWeakly((codebase: Searched): Candidate[] => {
  const spell = memoize(spellingOf);
  const symbols = distinctBy(codebase.symbols, pointerOf).map((symbol): Candidate => ({
    what: "symbol",
    path: symbol.path,
    name: spell(symbol.name),
    fullName: symbol.qualifiedName,
    symbol,
    describe: () => ({ ...summarize(symbol), id: pointerOf(symbol) }),
  }));
  const files = [...codebase.snapshot.files.values()].map(({ path, language, lines }): Candidate => ({
    what: "file",
    path,
    name: spell(withoutExtension(nameOf(path)).normalize()),
    fullName: path.normalize(),
    describe: () => ({ id: path, kind: "file", signature: `${language ?? "other"}, ${counted(lines, "line")}` }),
  }));
  const routes = (codebase.routes ?? []).map(({ method, path, handler, cite }): Candidate => ({
    what: "route",
    path: cite.path,
    name: spell(path),
    fullName: `${method} ${path}`,
    describe: () => ({ id: `${method} ${path}`, kind: "route", signature: handler?.name, cite: formatRange(cite) }),
  }));
  const variables = (codebase.env ?? []).map(({ name, required, default: fallback, cite }): Candidate => ({
    what: "env",
    path: cite.path,
    name: spell(name),
    fullName: name,
    describe: () => ({
      id: name,
      kind: "env",
      signature: required ? "required" : fallback ? `optional, default ${fallback}` : "optional",
      cite: formatRange(cite),
    }),
  }));
  return [...symbols, ...files, ...routes, ...variables];
});

/** What `query` may name, at most `most` of them; only of the sorts given. */
export function find(codebase: Searched, query: string, most = USUAL_MATCHES, sorts?: readonly Findable[]): FindAnswer {
  const typed = query.trim().normalize().replaceAll("\\", "/").replace(/::|#(?=\w)|->/g, ".");
  const spelling = spellingOf(typed);
  const alike = memoize((name: Spelling) => likeness(spelling, name));
  const lowered = typed.toLowerCase(), parts = typed.split(SEPARATOR).length;
  const matches = candidatesIn(codebase).flatMap((candidate) => {
    if (sorts && !sorts.includes(candidate.what)) return [];
    const fit = Math.max(alike(candidate.name), parts > 1 ? fullLikeness(lowered, parts, candidate.fullName) : 0);
    return fit === 0 ? [] : { candidate, score: fit - handicapOf(codebase, candidate) };
  });
  // Prominence decodes every file that refers to a symbol, so it is not asked of those that cannot be shown.
  const lowestShown = matches.map(({ score }) => gradeOf(score)).sort((a, b) => b - a)[most - 1] ?? -Infinity;
  const ranked = sortedBy(
    matches,
    ({ score }) => -gradeOf(score),
    ({ candidate: { symbol }, score }) => symbol && gradeOf(score) >= lowestShown ? -prominenceOf(codebase, symbol) : 0,
    ({ score }) => -score,
  );
  const describe = ({ candidate: { path, describe } }: typeof ranked[number]) => ({
    ...describe(),
    role: codebase.snapshot.files.get(path)!.role,
  });
  return { query, matches: limit(ranked, most, describe) };
}

/** Scores of one grade count as equal. */
function gradeOf(score: number): number {
  return Math.floor(score / 5);
}

function handicapOf(codebase: Graph, { what, path, symbol }: Candidate): number {
  const isMinor = what === "file" || (symbol !== undefined && (symbol.isLocal || MINOR_KINDS.has(symbol.kind)));
  return (what === "env" ? 0 : OUTSIDE_PRODUCT * remoteness(codebase, path)) + (isMinor ? 5 : 0);
}

/** `Box.open`, `src/box.ts` and `GET /boxes` match as they are written, or else with a typo or two. */
function fullLikeness(query: string, parts: number, fullName: string): number {
  const name = fullName.toLowerCase();
  const at = name.lastIndexOf(query);
  if (at === -1) return likenessByTypos(query, lastParts(name, parts), MISTYPED_IN_FULL);
  const startsPart = at === 0 || SEPARATOR.test(name[at - 1] + query[0]);
  return at + query.length < name.length ? (startsPart ? 72 : 50) : at === 0 ? 100 : startsPart ? 95 : 55;
}

function lastParts(name: string, count: number): string {
  return name.split(AFTER_SEPARATOR).slice(-count).join("");
}
