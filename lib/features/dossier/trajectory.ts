/** The steps of a run, for `trajectory.jsonl`. They hold no times, so the same run gives the same steps. */

import { sumBy } from "../../base/collections.ts";
import type { Dossier } from "./document.ts";
import type { Bounds, Expansion, Outcome } from "./expand.ts";

/** From the start, through each round and each of its queries, to the status that the run ended with. */
export function stepsOf(slug: string, dossier: Dossier, { rounds }: Expansion, bounds: Bounds): object[] {
  const { seed, seedType, nodes, edges, failures, truncated, truncatedBy, queue, stats } = dossier;
  const { maxDepth, maxBreadth, maxRequests, budgetUsd, timeout, exact } = bounds;
  const limits = { maxDepth, maxBreadth, maxRequests, budgetUsd, timeout, exact };
  return [
    { event: "start", task: `dossier:${slug}`, seed, seedType, limits },
    ...rounds.flatMap((outcomes, round) => [
      { event: "round", round, queries: outcomes.length },
      ...outcomes.map((outcome) => queryStep(outcome, round)),
      { event: "merge", round, added: sumBy(nodes, ({ depth }) => depth === round + 1 ? 1 : 0) },
    ]),
    { event: "store", key: slug, nodes: nodes.length, edges: edges.length },
    {
      event: "end",
      status: truncated ? "truncated" : failures.length > 0 ? "partial" : "success",
      truncatedBy,
      queued: queue.length,
      requests: stats.requests,
      usdSpent: stats.usdSpent,
    },
  ];
}

function queryStep({ member, source, answer, failure, limit, requests, usd }: Outcome, round: number): object {
  const status = answer ? "ok" : limit ? "queued" : "failed";
  const counts = answer && { leads: answer.leads.length, findings: answer.findings?.length ?? 0 };
  return {
    event: "query",
    round,
    source,
    subject: member.id,
    status,
    reason: limit ?? failure,
    ...counts,
    requests,
    usd,
  };
}
