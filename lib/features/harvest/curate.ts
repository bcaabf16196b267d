/** Makes one bounded objective of what the lanes reported. */

import type { Codebase } from "../../analyses/codebase.ts";
import { countBy, distinctBy } from "../../base/collections.ts";
import { type Candidate, merge, opportunityOf, rank } from "./candidate.ts";
import type { Objective } from "./reports.ts";
import { resolvePointer } from "./site.ts";

const MOST_ITEMS = 8;

/** The theme of the top candidate, its best items, and the rest as backlog. Null when no candidate survives. */
export function curate(codebase: Codebase, reported: readonly Candidate[]): Objective | null {
  const merged = merge(reported.filter(({ pointer }) => resolvePointer(codebase, pointer)));
  const survivors = distinctBy(rank(merged), (candidate) => candidate.group ?? candidate);
  if (survivors.length === 0) return null;
  const sites = countBy(survivors, ({ theme }) => theme);
  const breadthOf = ({ theme }: Candidate) => sites.get(theme)!;
  const ranked = rank(survivors, breadthOf);
  const { theme } = ranked[0];
  const chosen = ranked.filter((candidate) => candidate.theme === theme).slice(0, MOST_ITEMS);
  const itemOf = (candidate: Candidate) => ({ ...opportunityOf(candidate), breadth: breadthOf(candidate) });
  return { theme, items: chosen.map(itemOf), backlog: ranked.filter((it) => !chosen.includes(it)).map(itemOf) };
}
