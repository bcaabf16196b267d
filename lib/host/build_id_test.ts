import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { buildIdOf } from "./build_id.ts";

Deno.test("buildIdOf() changes with code, policies and dependencies, and not with tests or docs", () => {
  using scratch = new Scratch();
  const cases = {
    "lib/a/b.ts": true,
    "policies/c.json": true,
    "deno.lock": true,
    "lib/a_test.ts": false,
    "d.md": false,
  };
  for (const [path, matters] of Object.entries(cases)) {
    const before = buildIdOf(scratch.root);
    scratch.write({ [path]: "changed" });
    assert.equal(buildIdOf(scratch.root) !== before, matters, path);
  }
});
