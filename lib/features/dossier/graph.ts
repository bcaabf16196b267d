/** A finished search as the nodes, edges, findings and counts of a dossier. */

import { countBy, distinctBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import type { Dossier } from "./document.ts";
import { connect } from "./edges.ts";
import { bestFirst, type Expansion } from "./expand.ts";
import { SOURCE_NAMES } from "./types.ts";

type Graph = Pick<Dossier, "nodes" | "edges" | "findings" | "failures" | "queue" | "skipped"> & {
  stats: Omit<Dossier["stats"], "sourcesUnavailable">;
};

/** All of a dossier that follows from the search alone. */
export function graphOf(expansion: Expansion): Graph {
  const { entities, rounds, queue, unexpanded, meter } = expansion;
  const { edges, cuts } = connect(expansion);
  const outcomes = rounds.flat();
  const nodes = bestFirst(entities.all).map(({ id, entity: { type, attrs }, depth, aliases, sources }) => (
    { id, type, depth, attrs, aliases: [...aliases], sources: SOURCE_NAMES.filter((name) => sources.has(name)) }
  ));
  const findings = outcomes.flatMap(({ member, source, answer }) =>
    (answer?.findings ?? []).map(({ kind, detail, evidence }) => ({
      kind,
      source,
      subject: member.id,
      detail,
      evidence,
    }))
  );
  const frontier = { limit: "max-depth" as const, ids: unexpanded.map(({ id }) => id) };
  return {
    nodes,
    edges,
    findings: distinctBy(
      findings,
      ({ kind, detail, evidence, subject }) => JSON.stringify([kind, detail, evidence ?? subject]),
    ),
    failures: outcomes.flatMap(({ member, source, failure }) =>
      failure === undefined ? [] : { source, subject: member.id, reason: failure }
    ),
    queue: [...Map.groupBy(queue, ({ member }) => member.id)]
      .map(([id, queries]) => ({ id, sources: queries.map(({ source }) => source) })),
    skipped: unexpanded.length > 0 ? [...cuts, frontier] : cuts,
    stats: {
      nodesByType: Object.fromEntries(sortedBy(countBy(nodes, ({ type }) => type), ([type]) => type)),
      sourcesUsed: SOURCE_NAMES.filter((name) => outcomes.some(({ source, answer }) => source === name && answer)),
      tokensSpent: 0,
      requests: meter.requests,
      usdSpent: meter.usd,
    },
  };
}
