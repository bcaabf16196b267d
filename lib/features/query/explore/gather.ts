/**
 * Gathers the passages that an answer needs, the most needed first. It starts from what the question names and what
 * its words match. Each passage that is taken passes a part of its weight on to its neighbours in the graph.
 */

import type { Codebase } from "../../../analyses/codebase.ts";
import { sortedBy } from "../../../base/order.ts";
import { isTypeKind } from "../../../languages/facts.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import { isInTestCode } from "../impact/steps.ts";
import type { RankedDefinition } from "../locate/definitions.ts";
import type { Steps } from "../trace/steps.ts";
import type { Affinity } from "./affinity.ts";
import { neighboursOf } from "./neighbours.ts";
import { type Passage, passageOf } from "./passage.ts";

export interface Evidence {
  anchors: readonly Passage[];
  ranked: readonly RankedDefinition[];
  affinityOf(symbol: CodeSymbol): Affinity;
}

const MOST_RANKED = 150;
/** The rank at which `locate`'s order counts for half. */
const HALF_RANK = 6;
const WORTH_OF_RANK = 0.3;
/** What the best match by words weighs, where the question also names something. */
const BESIDE_ANCHORS = 0.6;
/** A type's own lines declare, and a question is more often about what runs. */
const WORTH_OF_TYPE = 0.7;
/** How much of a second claim on a passage is added to the first. */
const AGREEMENT = 0.4;
const LEAST_WEIGHT = 0.15;
const MOST_PASSAGES = 40;

export function gather(codebase: Codebase, steps: Steps, evidence: Evidence): Passage[] {
  const { anchors, ranked, affinityOf } = evidence, matches = ranked.slice(0, MOST_RANKED);
  const bestShare = Math.max(Number.EPSILON, ...matches.map(({ symbol }) => affinityOf(symbol).share));
  const fitOf = (symbol: CodeSymbol) => Math.min(1, affinityOf(symbol).share / bestShare);
  const waiting = new Map<string, Passage>(), taken = new Map<string, Passage>();
  const offer = (passage: Passage) => {
    const known = taken.get(passage.id);
    if (known) known.focus = [...new Set([...known.focus, ...passage.focus])];
    else waiting.set(passage.id, joined(passage, waiting.get(passage.id)));
  };

  anchors.forEach(offer);
  matchesAmong(matches, fitOf, anchors.length > 0 ? BESIDE_ANCHORS : 1).forEach(offer);
  while (taken.size < MOST_PASSAGES) {
    const [next] = sortedBy(waiting.values(), ({ weight }) => -weight);
    if (!next || next.weight < LEAST_WEIGHT) break;
    waiting.delete(next.id);
    taken.set(next.id, next);
    neighboursOf(codebase, steps, next, fitOf).filter((it) => !isInTestCode(codebase, it.definition ?? it))
      .forEach(offer);
  }
  return [...taken.values()].map((it) => (
    { ...it, focus: [...new Set([...it.focus, ...it.definition ? affinityOf(it.definition).lines : []])] }
  ));
}

/** `locate` ranks for a change, by whole files. A question is also about the definition that has most of its words. */
function matchesAmong(
  ranked: readonly RankedDefinition[],
  fitOf: (symbol: CodeSymbol) => number,
  most: number,
): Passage[] {
  const worths = ranked.map(({ symbol }, rank) =>
    (WORTH_OF_RANK / (1 + rank / HALF_RANK) + (1 - WORTH_OF_RANK) * fitOf(symbol) ** 2) *
    (isTypeKind(symbol.kind) || symbol.kind === "namespace" ? WORTH_OF_TYPE : 1)
  );
  const best = Math.max(...worths);
  return sortedBy(ranked.keys(), (index) => -worths[index]).map((index, place) =>
    passageOf(ranked[index].symbol, { weight: most * worths[index] / best / (1 + place / 20), reason: "match" })
  );
}

function joined(passage: Passage, other: Passage | undefined): Passage {
  if (!other) return passage;
  const [first, second] = sortedBy([other, passage], ({ weight }) => -weight);
  const weight = first.weight + AGREEMENT * second.weight * (1 - first.weight);
  return { ...first, weight, reason: other.reason, focus: [...new Set([...first.focus, ...second.focus])] };
}
