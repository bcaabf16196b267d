/**
 * The `memory` source: earlier dossiers. One may be stale or have come with a clone, so all that is stated for certain
 * is that it holds the subject. What it learnt from the network is recalled with low confidence; what it learnt from
 * local files is not, since the other sources know that as it is now.
 */

import { citeLine, formatRange } from "../../../base/cite.ts";
import { once } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { linesOf } from "../../../base/text.ts";
import type { DossierNode } from "../document.ts";
import { SOURCE_POLICY } from "../source_policy.ts";
import type { Stored } from "../stored.ts";
import type { Answer, Entity, Lead, Source } from "../types.ts";

export class MemorySource implements Source {
  readonly #earlier = once(() => sortedBy(this.read(), ({ dossier }) => -Date.parse(dossier.generatedAt) || 0));

  /** The seed's own earlier dossier is about to be replaced, so it is recalled for the seed alone. */
  constructor(private readonly read: () => Stored[], private readonly seed: Entity) {}

  ask(subject: Entity): Answer {
    const isSeed = subject.type === this.seed.type && subject.name === this.seed.name;
    const holding = this.#earlier().flatMap((stored) => {
      const { nodes } = stored.dossier;
      const node = nodes.find((node) => standsFor(node, subject));
      return node && (isSeed || !standsFor(nodes[0], this.seed)) ? { stored, node } : [];
    });
    const nearest = sortedBy(holding, ({ node }) => node.depth);
    return {
      leads: [
        ...nearest.map(({ stored, node }) => appearance(stored, node)),
        ...nearest.flatMap(({ stored, node }) => recalled(stored, node)),
      ],
    };
  }
}

function nameOf({ id, type }: DossierNode): string {
  return id.startsWith(`${type}:`) ? id.slice(type.length + 1) : id;
}

function standsFor(node: DossierNode, { type, name }: Entity): boolean {
  return node.type === type && (nameOf(node) === name || node.aliases.includes(name));
}

function appearance(stored: Stored, node: DossierNode): Lead {
  const { seed, generatedAt } = stored.dossier;
  const attrs = { summary: `On ${seed}, made on ${generatedAt.slice(0, 10)}`, seed, generatedAt };
  const entity: Entity = { type: "dossier", name: stored.path, attrs };
  return { entity, kind: "appears-in", confidence: "high", evidence: [citeOf(stored, { id: node.id })] };
}

function recalled(stored: Stored, { id }: DossierNode): Lead[] {
  const { nodes, edges } = stored.dossier;
  return edges.filter(({ from, to, source }) => (from === id || to === id) && SOURCE_POLICY.sources[source].network)
    .flatMap(({ from, to, kind }) => {
      const other = nodes.find((node) => node.id === (from === id ? to : from));
      if (!other || other.attrs.rejected) return [];
      const entity = { type: other.type, name: nameOf(other) };
      return { entity, kind, isInbound: to === id, confidence: "low", evidence: [citeOf(stored, { from, to, kind })] };
    });
}

/** The line on which a record starts with `fields`, or the whole of a file that has been reformatted. */
function citeOf({ path, text }: Stored, fields: Record<string, string>): { cite: string } {
  const lines = linesOf(text);
  const start = `${JSON.stringify(fields).slice(0, -1)},`;
  const index = lines.findIndex((line) => line.trimStart().startsWith(start));
  return { cite: formatRange(index === -1 ? { path, start: 1, end: lines.length } : citeLine(path, index + 1)) };
}
