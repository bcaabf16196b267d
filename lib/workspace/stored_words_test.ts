import assert from "node:assert/strict";
import { Checkout } from "../../tests/support/checkout.ts";
import type { Graph } from "../link/graph.ts";

const placesIn = (graph: Graph) => graph.wordsNamed("due_date").map(({ path, line }) => `${path}:${line}`);

Deno.test("the words follow edits and removals", async () => {
  const checkout = new Checkout({ "a.html": "{{ due_date }}\n", "b.html": "{{ due_date }}\n" });
  const places = async () => placesIn(await checkout.workspace().graph(checkout.repository, checkout.options));
  assert.deepEqual(await places(), ["a.html:1", "b.html:1"]);
  checkout.files.write("a.html", "\n{{ due_date }}\n");
  checkout.files.remove("b.html");
  assert.deepEqual(await places(), ["a.html:2"]);
});

Deno.test("a query starts again when another process has replaced the words before it reads them", async () => {
  const checkout = new Checkout({ "a.html": "{{ due_date }}\n" }), workspace = checkout.workspace();
  const { repository, options } = checkout;
  let runs = 0;
  const places = await workspace.consistently(async () => {
    const graph = await workspace.graph(repository, options);
    checkout.files.write("a.html", `${"\n".repeat(++runs)}{{ due_date }}\n`);
    await checkout.workspace().graph(repository, options);
    return placesIn(graph);
  });
  assert.deepEqual([runs, places], [2, ["a.html:2"]]);
});

Deno.test("a query that starts again for a lost text cannot then lose the words", async () => {
  const checkout = new Checkout({ "a.ts": "'due_date';\n" }), { repository, options } = checkout;
  checkout.clock.milliseconds += 60_000;
  await checkout.workspace().graph(repository, options);
  const workspace = checkout.workspace();
  let runs = 0;
  const places = await workspace.consistently(async () => {
    const graph = await workspace.graph(repository, options);
    checkout.files.write("a.ts", `${"\n".repeat(++runs)}'due_date';\n`);
    if (graph.snapshot.text("a.ts") === undefined) return [];
    await checkout.workspace().graph(repository, options);
    return placesIn(graph);
  });
  assert.deepEqual([runs, places], [2, ["a.ts:2"]]);
});
