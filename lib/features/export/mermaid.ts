/** A network as a Mermaid flowchart, cut down to what Mermaid agrees to draw. */

import { sortedBy } from "../../base/order.ts";
import { clip, counted } from "../../base/text.ts";
import type { Network, NetworkEdge, NetworkNode } from "./network.ts";
import { printable } from "./printable.ts";

/** Mermaid refuses more than 500 edges or 50,000 characters, and a diagram cannot raise either limit. */
const MOST_EDGES = 500;
const MOST_CHARACTERS = 49_000;
const LONGEST_LABEL = 120;

const BRACKETS = new Map([
  ["route", ["([", "])"]],
  ["command", ["([", "])"]],
  ["env", ["{{", "}}"]],
  ["model", ["[(", ")]"]],
]);

export function write({ level, nodes, edges }: Network): string[] {
  const numbers = new Map(nodes.map(({ id }, number) => [id, number]));
  const nodeLines = new Map(nodes.map((node, number) => [node.id, nodeLine(node, number)]));
  const edgeLine = ({ from, to, kind, confidence }: NetworkEdge) => {
    const label = kind === "imports" || (kind === "calls" && level === "symbol") ? "" : `|${kind}|`;
    return `  n${numbers.get(from)} ${confidence === "medium" ? "-.->" : "-->"}${label} n${numbers.get(to)}`;
  };

  const kept = new Set<string>();
  let room = MOST_CHARACTERS;
  const keep = (...lines: string[]) => {
    const added = [...new Set(lines)].filter((line) => !kept.has(line));
    if ((room -= added.join("\n").length + 1) >= 0) added.forEach((line) => kept.add(line));
  };
  for (const edge of sortedBy(edges, ({ weight }) => -weight).slice(0, MOST_EDGES)) {
    keep(edgeLine(edge), nodeLines.get(edge.from)!, nodeLines.get(edge.to)!);
  }
  if (edges.length <= MOST_EDGES) { for (const line of nodeLines.values()) keep(line); }

  const [drawnNodes, drawnEdges] = [[...nodeLines.values()], edges.map(edgeLine)]
    .map((lines) => lines.filter((line) => kept.has(line)));
  const [lostNodes, lostEdges] = [nodes.length - drawnNodes.length, edges.length - drawnEdges.length];
  const note = `  cut["Too large for Mermaid: ${counted(lostNodes, "node")} and ${
    counted(lostEdges, "edge")
  } left out"]`;
  return ["flowchart LR", ...lostNodes + lostEdges > 0 ? [note] : [], ...drawnNodes, ...drawnEdges];
}

function nodeLine({ label, kind }: NetworkNode, number: number): string {
  const [open, close] = BRACKETS.get(kind) ?? ["[", "]"];
  return `  n${number}${open}"${mermaidLabel(clip(label, LONGEST_LABEL))}"${close}`;
}

/** Text for a quoted label, in which Mermaid would otherwise read HTML, Markdown, mathematics and its own directives. */
export function mermaidLabel(text: string): string {
  return printable(text).replace(
    /["#$%&*:;<>\\`]|(?<![^\W_])_|_(?![^\W_])|^[-+]|(?<=^\d{1,9})[.)]/g,
    (character) => `#${character.charCodeAt(0)};`,
  );
}
