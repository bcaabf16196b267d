import assert from "node:assert/strict";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import * as dot from "./dot.ts";
import * as graphml from "./graphml.ts";
import * as mermaid from "./mermaid.ts";
import { exportGraph } from "./mod.ts";
import { type Level, type Network, networkOf } from "./network.ts";

const codebase = await codebaseOf({
  "a/package.json": '{"name": "a"}',
  "a/app.ts": 'import { Box } from "../b/box.ts";\nexport function main() {\n  new Box();\n  new Box();\n}',
  "b/package.json": '{"name": "b"}',
  "b/box.ts": "export class Box {\n  constructor() { console.log(process.env.BOX_URL); }\n}",
});

Deno.test("networkOf() joins modules, files or symbols, and counts the places behind an edge", () => {
  const expected: Record<Level, string[]> = {
    module: ["a imports b 1"],
    file: ["a/app.ts calls b/box.ts 2", "a/app.ts imports b/box.ts 1", "b/box.ts reads env:BOX_URL 1"],
    symbol: ["a/app.ts::main calls b/box.ts::Box 2", "b/box.ts::Box.constructor reads env:BOX_URL 1"],
  };
  for (const [level, edges] of Object.entries(expected)) {
    const network = networkOf(codebase, level as Level);
    assert.deepEqual(network.edges.map(({ from, kind, to, weight }) => `${from} ${kind} ${to} ${weight}`), edges);
    for (const { write } of [dot, graphml, mermaid]) assert.doesNotMatch(write(network).join(""), /undefined|native/);
  }
});

Deno.test("exportGraph() only adds to the JSON when a level is asked for", () => {
  const jsonAt = (level?: Level) => JSON.parse(JSON.stringify(exportGraph(codebase, "json", level)));
  const { graph, ...rest } = jsonAt("file");
  assert.deepEqual(rest, jsonAt());
  assert.equal(graph.level, "file");
  const cite = "b/box.ts#L2-L2";
  assert.deepEqual(rest.env, [
    { name: "BOX_URL", required: false, cite, sample: false, places: [{ source: "code", need: "optional", cite }] },
  ]);
});

const label = '__a_b "x" <i>&lt; \\N `%%\n';
const awkward: Network = { level: "file", nodes: [{ id: "x", label, kind: "file" }], edges: [] };

Deno.test("Each format escapes the text of the repository", () => {
  assert.equal(
    mermaid.write(awkward)[1],
    '  n0["#95;#95;a_b #34;x#34; #60;i#62;#38;lt#59; #92;N #96;#37;#37;\uFFFD"]',
  );
  assert.ok(dot.write(awkward)[3].includes('label="__a_b \\"x\\" <i>&amp;lt; \\\\N `%%\uFFFD"'));
  const elements = (parent: XmlElement) => parent.children.filter((child) => child instanceof XmlElement);
  const [node] = elements(elements(parseXml(graphml.write(awkward).join("\n")).root!).at(-1)!);
  assert.deepEqual(elements(node).map(({ text }) => text), ["x", label.replace("\n", "\uFFFD"), "file"]);
});

Deno.test("A Mermaid chart keeps the heaviest edges that Mermaid can draw, and says what it left out", () => {
  const nodes = Array.from({ length: 601 }, (_, i) => ({ id: `${i}`, label: `${i}`, kind: "file" }));
  const edges = nodes.slice(1).map(({ id }, weight) => ({ from: "0", to: id, kind: "imports", weight }));
  const lines = mermaid.write({ level: "file", nodes, edges });
  assert.match(lines[1], /100 nodes and 100 edges left out/);
  assert.deepEqual([lines.at(-500), lines.at(-1)], ["  n0 --> n101", "  n0 --> n600"]);
});
