import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stronglyConnected } from "./components.ts";

const NODES = [0, 1, 2, 3, 4, 5, 6];

Deno.test("stronglyConnected() groups exactly the nodes that lead to each other", async () => {
  const graphs = fc.tuple(...NODES.map(() => fc.array(fc.constantFrom(...NODES), { maxLength: 3 })));
  await fc.assert(
    fc.property(graphs, (successors) => {
      const reached = NODES.map((start) => {
        const seen = new Set([start]);
        for (const node of seen) for (const next of successors[node]) seen.add(next);
        return seen;
      });
      const expected = new Set(NODES.map((a) => NODES.filter((b) => reached[a].has(b) && reached[b].has(a)).join()));
      const found = stronglyConnected(NODES, (node) => successors[node]).map((group) => group.sort().join());
      assert.deepEqual(found.sort(), [...expected].sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});
