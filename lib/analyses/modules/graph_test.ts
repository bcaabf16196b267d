import assert from "node:assert/strict";
import type { ImportEdge } from "../../link/graph.ts";
import { cyclesOf, layersOf, moduleEdges } from "./graph.ts";
import type { Module } from "./types.ts";

const MODULES = ["a", "b", "c"].map((id): Module => ({ id, root: id, name: id, kind: "product", files: [] }));

/** `a>b` loads, `a~b` is deferred and `a:b` imports only types. */
function edgesOf(imports: string) {
  const edges = imports.split(" ").map(([from, arrow, to], i): ImportEdge => ({
    from,
    to,
    line: i + 1,
    typeOnly: arrow === ":",
    deferred: arrow === "~",
  }));
  return moduleEdges(edges, (path) => MODULES.find(({ id }) => id === path));
}

function check(name: string, imports: string, layers: string[], cycles: string[]): void {
  Deno.test(`the module graph ${name}`, () => {
    const ids = (modules: Module[]) => modules.map(({ id }) => id).join("");
    assert.deepEqual(layersOf(MODULES, edgesOf(imports)).map(ids), layers);
    assert.deepEqual(cyclesOf(MODULES, edgesOf(imports)).map((c) => `${ids(c.modules)} ${c.binding}`), cycles);
  });
}

check("puts a module above all that it imports", "a>b b>c a>c", ["c", "b", "a"], []);
check("keeps a cycle in one layer", "a>b b>a b>c", ["c", "ab"], ["ab load"]);
check("tells a deferred cycle apart", "a>b b~a", ["bc", "a"], ["ab deferred"]);
check("tells a cycle of types apart", "a~b b:a", ["abc"], ["ab type-only"]);
check("reports a cycle that weaker imports widen", "a>b b>a b>c c:a", ["c", "ab"], ["ab load", "abc type-only"]);

Deno.test("moduleEdges() counts the imports and cites the strongest", () => {
  const [edge, ...others] = edgesOf("a:b a>b a>a");
  assert.deepEqual([edge.imports, edge.binding, edge.cite.start, others], [2, "load", 2, []]);
});

Deno.test("the module graph takes a chain of 20,000 modules, and a cycle of as many", () => {
  const modules = Array.from({ length: 20_000 }, (_, i) => ({ ...MODULES[0], id: `m${i}` }));
  const [edge] = edgesOf("a>b");
  const ring = modules.map((from, i) => ({ ...edge, from, to: modules[(i + 1) % modules.length] }));
  assert.equal(layersOf(modules, ring.slice(1)).length, modules.length);
  assert.deepEqual(cyclesOf(modules, ring).map((cycle) => cycle.modules.length), [modules.length]);
});
