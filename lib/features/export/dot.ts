/** A network in Graphviz's DOT. */

import type { Network } from "./network.ts";
import { printable } from "./printable.ts";

const SHAPES = new Map([
  ["module", "folder"],
  ["package", "folder"],
  ["file", "note"],
  ["route", "cds"],
  ["command", "cds"],
  ["env", "ellipse"],
  ["model", "cylinder"],
]);

export function write({ level, nodes, edges }: Network): string[] {
  const numbers = new Map(nodes.map(({ id }, number) => [id, number]));
  return [
    `digraph ${level}s {`,
    "  rankdir=LR;",
    "  node [shape=box];",
    ...nodes.map(({ id, label, kind, cite }, number) =>
      `  n${number} ${attributes({ label, tooltip: id, kind, cite, shape: SHAPES.get(kind) })};`
    ),
    ...edges.map(({ from, to, kind, weight, confidence }) => {
      const label = kind === "imports" || (kind === "calls" && level === "symbol") ? undefined : kind;
      const style = confidence === "medium" ? "dashed" : undefined;
      return `  n${numbers.get(from)} -> n${numbers.get(to)} ${
        attributes({ kind, weight, confidence, label, style })
      };`;
    }),
    "}",
  ];
}

function attributes(values: Record<string, string | number | undefined>): string {
  const written = Object.entries(values).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${quoted(`${value}`)}`
  );
  return `[${written.join(", ")}]`;
}

/** Graphviz reads `\N` and `&lt;` in a label as escapes. */
function quoted(text: string): string {
  return `"${printable(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
}
