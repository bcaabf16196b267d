/** Turns the leads of a finished search into edges. One whose entity never got in is listed as cut. */

import { distinctBy } from "../../base/collections.ts";
import type { Cut, DossierEdge } from "./document.ts";
import { absorb, type Entities } from "./entities.ts";
import type { Expansion, Outcome } from "./expand.ts";
import type { Attributes, Entity } from "./types.ts";

const MOST_EVIDENCE = 5;
/** Kinds that read the same in both directions. */
const MUTUAL = new Set(["changes-with", "same-as"]);

/** This comes last, so that an entity that one answer had no room for is still joined to it if another brought it. */
export function connect({ entities, rounds }: Expansion): { edges: DossierEdge[]; cuts: Cut[] } {
  const answers = rounds.flat().map((outcome) => sortOut(outcome, entities));
  return {
    edges: distinctBy(answers.flatMap(({ edges }) => edges), keyOf),
    cuts: answers.flatMap(({ cut }) => cut ?? []),
  };
}

function sortOut({ member, source, answer }: Outcome, entities: Entities): { edges: DossierEdge[]; cut?: Cut } {
  const kept: DossierEdge[] = [], lost: DossierEdge[] = [];
  const absent = new Map<string, Entity>();
  for (const [place, { entity, kind, isInbound, confidence, evidence, attrs }] of (answer?.leads ?? []).entries()) {
    const other = entities.find(entity);
    const id = other?.id ?? entities.idFor(entity);
    if (other) absorb(other, entity, source);
    else absent.set(id, entity);
    const [from, to] = isInbound ? [id, member.id] : [member.id, id];
    if (from !== to) {
      (other ? kept : lost).push({ from, to, kind, source, confidence, evidence, rank: place + 1, attrs });
    }
  }
  if (absent.size === 0) return { edges: combined(kept) };
  const cut: Cut = { limit: "max-breadth", subject: member.id, source, ids: [...absent.keys()] };
  if (member.depth === 0) {
    cut.nodes = [...absent].map(([id, { type, attrs = {} }]) => ({ id, type, attrs }));
    cut.edges = combined(lost);
  }
  return { edges: combined(kept), cut };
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
