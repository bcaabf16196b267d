/** Turns the leads of a finished search into edges. One whose entity never got in is listed as cut. */

import { distinctBy } from "../base/collections.ts";
import type { Cut, DossierEdge } from "./document.ts";
import { absorb, type Entities } from "./entities.ts";
import type { Expansion, Outcome } from "./expand.ts";
import type { Attributes, Lead } from "./types.ts";

const MOST_EVIDENCE = 5;
/** Kinds that read the same in both directions. */
const MUTUAL = new Set(["changes-with", "same-as"]);

/** This comes last, so that an entity that one answer had no room for is still joined to it if another brought it. */
export function connect({ entities, rounds }: Expansion): { edges: DossierEdge[]; cuts: Cut[] } {
  const edges: DossierEdge[] = [];
  const cuts: Cut[] = [];
  for (const outcome of rounds.flat()) {
    const { member, source, answer } = outcome;
    const kept: DossierEdge[] = [], lost: DossierEdge[] = [];
    for (const lead of answer?.leads ?? []) {
      const other = entities.find(lead.entity);
      if (other) absorb(other, lead.entity, source);
      if (other !== member) (other ? kept : lost).push(edgeOf(lead, outcome, entities));
    }
    for (const edge of combined(kept)) edges.push(edge);
    if (lost.length === 0) continue;
    const ids = [...new Set(lost.map(({ from, to }) => from === member.id ? to : from))];
    cuts.push({
      limit: "max-breadth",
      subject: member.id,
      source,
      ids,
      ...member.depth === 0 && { edges: combined(lost) },
    });
  }
  return { edges: distinctBy(edges, keyOf), cuts };
}

function edgeOf(lead: Lead, { member, source }: Outcome, entities: Entities): DossierEdge {
  const { entity, kind, isInbound, confidence, evidence, attrs } = lead;
  const other = entities.find(entity)?.id ?? entities.idFor(entity);
  const [from, to] = isInbound ? [other, member.id] : [member.id, other];
  return { from, to, kind, source, confidence, evidence, ...attrs && { attrs } };
}

/** Within one answer, equal edges come from spellings of one entity, so their figures add up. */
function combined(edges: DossierEdge[]): DossierEdge[] {
  return [...Map.groupBy(edges, keyOf).values()].map((group) => {
    const evidence = distinctBy(group.flatMap((edge) => edge.evidence), (item) => Object.values(item)[0]);
    const figures = group.map(({ attrs }) => attrs).filter((attrs) => attrs !== undefined);
    return {
      ...group[0],
      evidence: evidence.slice(0, MOST_EVIDENCE),
      ...figures.length > 0 && { attrs: figures.reduce(added) },
    };
  });
}

function added(first: Attributes, second: Attributes): Attributes {
  const sum = { ...second, ...first };
  for (const [key, value] of Object.entries(second)) {
    const own = first[key];
    if (typeof own === "number" && typeof value === "number") sum[key] = own + value;
    // The only words that differ are dates, of which the latest is wanted.
    else if (typeof own === "string" && typeof value === "string" && value > own) sum[key] = value;
  }
  return sum;
}

function keyOf({ from, to, kind, source }: DossierEdge): string {
  return [source, kind, ...MUTUAL.has(kind) && to < from ? [to, from] : [from, to]].join("\n");
}
