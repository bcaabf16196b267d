/** A network in GraphML. */

import type { Network } from "./network.ts";
import { printable } from "./printable.ts";

const KEYS = {
  node: { pointer: "string", label: "string", kind: "string", cite: "string" },
  edge: { kind: "string", weight: "int", confidence: "string" },
};

export function write({ level, nodes, edges }: Network): string[] {
  // The schema allows an XML name token as an id, which a path is not.
  const numbers = new Map(nodes.map(({ id }, number) => [id, number]));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...Object.entries(KEYS).flatMap(([owner, keys]) =>
      Object.entries(keys).map(([name, type]) =>
        `  <key id="${owner}_${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>`
      )
    ),
    `  <graph id="${level}s" edgedefault="directed">`,
    ...nodes.map(({ id, ...rest }, number) =>
      `    <node id="n${number}">${data("node", { pointer: id, ...rest })}</node>`
    ),
    ...edges.map(({ from, to, ...rest }) =>
      `    <edge source="n${numbers.get(from)}" target="n${numbers.get(to)}">${data("edge", rest)}</edge>`
    ),
    "  </graph>",
    "</graphml>",
  ];
}

function data(owner: keyof typeof KEYS, values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => value === undefined ? "" : `<data key="${owner}_${name}">${escaped(`${value}`)}</data>`)
    .join("");
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
