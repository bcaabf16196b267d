/** The seed's own connections, sorted under the questions that someone about to change it would ask. */

import { distinctBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { counted } from "../../../base/text.ts";
import type { Dossier, DossierEdge, DossierNode } from "../document.ts";

export interface Relation {
  title: string;
  /** Best first, with those that `--max-breadth` kept out of the graph. */
  items: Item[];
}

/** A connection of the seed, with the entity at its other end. */
export interface Item {
  node: Pick<DossierNode, "id" | "type" | "attrs">;
  edge: DossierEdge;
}

/** In the order of the report. `>` stands before a kind that leads from the seed, and `<` before one that leads to it. */
const TITLES: Record<string, string[]> = {
  "Superseded by": ["<supersedes"],
  "Supersedes": [">supersedes"],
  "Amended by": ["<amends"],
  "Amends": [">amends"],
  "Same as": ["<same-as", ">same-as"],
  "Defined in": ["<defines"],
  "Decisions": [],
  "Used by": ["<imports", "<calls", "<uses"],
  "Tested by": ["<tests"],
  "Changes with": ["<changes-with", ">changes-with"],
  "Owned by": ["<owns"],
  "Decided by": ["<decided"],
  "Authors": ["<authored"],
  "Authors before it moved": ["<authored-before-move"],
  "Authors of its file": ["<authored-file-of"],
  "Defines": [">defines"],
  "Depends on": [">imports", ">calls", ">uses"],
  "Derived from it": ["<extends", "<implements", "<embeds", "<includes", "<overrides", "<provides"],
  "Derives from": [">extends", ">implements", ">embeds", ">includes", ">overrides", ">provides"],
  "Named after it": ["<named-after"],
  "Mentions": [">mentions", ">references"],
  "Mentioned in": ["<mentions", "<references"],
  "Its repositories are linked from": ["<links-to-repository-of"],
  "Knowledge base": [],
  "Commits": [],
};

const ORDER = Object.keys(TITLES);

export function relationsOf({ nodes, edges, skipped }: Dossier): Relation[] {
  const [seed] = nodes;
  const byId = new Map([...skipped.flatMap((cut) => cut.nodes ?? []), ...nodes].map((node) => [node.id, node]));
  // A file does not depend on what it defines itself.
  const isInward = ({ to, kind }: DossierEdge) => kind !== "defines" && to.startsWith(`${seed.id}::`);
  const own = [...edges, ...skipped.flatMap((cut) => cut.edges ?? [])]
    .filter((edge) => [edge.from, edge.to].includes(seed.id) && !isInward(edge));
  const relations = [...Map.groupBy(own, (edge) => titleOf(edge, seed))].map(([title, group]) => {
    const items = sortedBy(
      group,
      ({ attrs }) => Number(attrs?.sweeps ?? 0) - Number(attrs?.commits ?? 0),
      ({ rank }) => rank,
    )
      .map((edge) => ({ node: byId.get(edge.from === seed.id ? edge.to : edge.from)!, edge }));
    return { title, items: distinctBy(items, ({ node }) => node) };
  });
  return sortedBy(relations, ({ title }) => ORDER.includes(title) ? ORDER.indexOf(title) : ORDER.length);
}

function titleOf({ from, kind, source }: DossierEdge, seed: DossierNode): string {
  if (source === "kb") return "Knowledge base";
  if (source === "adr" && seed.type !== "adr") return "Decisions";
  if (source === "git" && ["changed", "mentions"].includes(kind)) return "Commits";
  if (source === "memory") return "From earlier dossiers";
  const words = kind.replaceAll("-", " ");
  return ORDER.find((title) => TITLES[title].includes((from === seed.id ? ">" : "<") + kind)) ??
    (from === seed.id ? words[0].toUpperCase() + words.slice(1) : `What ${words} it`);
}

/** An id as people write it. */
export function labelOf(id: string): string {
  return /^[0-9a-f]{40,64}$/.test(id) ? id.slice(0, 10) : id;
}

/** What to say beside an item's name, where the name says too little. */
export function remarkOn({ node, edge: { attrs } }: Item): string | undefined {
  if (typeof attrs?.commits === "number") {
    return `${counted(attrs.commits, "commit")}${attrs.sweeps ? `, ${attrs.sweeps} sweeping` : ""}`;
  }
  if (["commit", "adr"].includes(node.type)) return (node.attrs.subject ?? node.attrs.summary)?.toString();
}
