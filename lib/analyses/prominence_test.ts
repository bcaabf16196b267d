import assert from "node:assert/strict";
import { codebaseOf } from "../../tests/support/codebase.ts";
import { referencesWhere } from "../link/graph.ts";
import { prominenceInBulk, prominenceOf } from "./prominence.ts";

const SOURCE = {
  "box.ts": "export class Box {\n  open() {}\n}\nexport const spare = new Box();\n",
  "a.ts": `import { Box } from "./box.ts";\nexport function a(box: Box) {\n  new Box().open();\n}\n`,
  "b.ts": `import { spare } from "./box.ts";\nspare.open();\n`,
};

Deno.test("prominence counts each other file that refers to a definition or its members, singly as in bulk", async () => {
  const graph = await codebaseOf(SOURCE);
  assert.equal(prominenceOf(graph, graph.symbolsNamed("Box")[0]), Math.sqrt(1 + 2) * Math.log2(1 + 3));
  assert.deepEqual(
    graph.symbols.map((symbol) => prominenceInBulk(graph, symbol)),
    graph.symbols.map((symbol) => prominenceOf(graph, symbol)),
  );
});

Deno.test("a pass over the references meets each call and use", async () => {
  const graph = await codebaseOf(SOURCE);
  const calls = referencesWhere(graph, (_to, _from, kind) => kind === "call");
  const uses = referencesWhere(graph, (_to, _from, kind) => kind !== "call");
  assert.ok(calls.length > 0 && uses.length > 0);
  assert.deepEqual(
    [calls, uses],
    [graph.calls, graph.uses].map((all) => all.map(({ path, line, from, to }) => ({ path, line, from, to }))),
  );
});
