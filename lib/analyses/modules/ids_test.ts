import assert from "node:assert/strict";
import * as fc from "fast-check";
import { moduleIds } from "./ids.ts";

function check(name: string, roots: string[], expected: string[]): void {
  Deno.test(`moduleIds() ${name}`, () => {
    assert.deepEqual([...moduleIds(roots).values()].map((id) => id.replace(/-[\da-f]{8}$/, "-HASH")), expected);
  });
}

check("joins folders with two hyphens", ["", "src/parser", "文档"], ["root", "src--parser", "文档"]);
check("replaces unsafe characters", ["app/[id]", "a b#c", ".github"], ["app--_id_", "a_b_c", "_github"]);
check("tells apart what differs in case alone", ["Api", "api"], ["Api-HASH", "api-HASH"]);
check("tells a folder named root from the root", ["", "root"], ["root-HASH", "root-HASH"]);
check("avoids reserved names", ["aux", "con.d", "a.part-2"], ["aux-HASH", "con_d", "a.part-2-HASH"]);
check("shortens long names", ["x".repeat(300)], [`${"x".repeat(40)}-HASH`]);

Deno.test("moduleIds() never gives two folders one file name", async () => {
  const root = fc.string({ unit: fc.constantFrom("a", "A", "/", "-", " ", "_"), maxLength: 4 });
  await fc.assert(
    fc.property(fc.uniqueArray(root, { maxLength: 30 }), (roots) => {
      assert.equal(new Set(moduleIds(roots).values().map((id) => id.toLowerCase())).size, roots.length);
    }),
    { seed: 1 },
  );
});
