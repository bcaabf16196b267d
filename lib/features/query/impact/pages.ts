/** The pages of the knowledge base that cite what a change reaches. */

import { sortedBy } from "../../../base/order.ts";
import { isNote } from "../../kb/contents.ts";
import type { ImpactAnswer } from "../answers.ts";
import type { Reached } from "./reach.ts";

/** A page, with the files that it cites. */
export interface CitingPage {
  id: string;
  sources: readonly string[];
}

/** Notes come first, since no rerun brings them up to date. */
export function pagesCiting(
  pages: readonly CitingPage[],
  changed: readonly string[],
  places: readonly Reached[],
): ImpactAnswer["pages"]["items"] {
  const distances = new Map(places.toReversed().map(({ cite, distance }) => [cite.path, distance]));
  for (const path of changed) distances.set(path, 0);
  const cited = pages.map(({ id, sources }) => ({
    id,
    distance: sources.reduce((nearest, path) => Math.min(nearest, distances.get(path) ?? Infinity), Infinity),
    breadth: sources.length,
  })).filter(({ distance }) => distance < Infinity);
  return sortedBy(cited, ({ id }) => isNote(id) ? 0 : 1, (it) => it.distance, (it) => it.breadth)
    .map(({ id, distance }) => ({ id, distance, ...isNote(id) && { note: true } }));
}
