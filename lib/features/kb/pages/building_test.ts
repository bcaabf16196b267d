import assert from "node:assert/strict";
import { recordLines, stackOf } from "../../../../tests/support/catalog.ts";
import { buildAndTestPage } from "./building.ts";

Deno.test("buildAndTestPage() shares a row among like scripts, and counts those of examples", async () => {
  const manifest = '{"scripts": {"build": "tsc"}}';
  const codebase = await stackOf({
    "a/package.json": manifest,
    "b/package.json": manifest,
    "examples/c/package.json": manifest,
    "Makefile": "GO ?= go\n# Runs the tests.\ntest: gen\n\t@echo testing\n\tcd a; x\n\t@$(GO) test \\\n\t  ./...\n",
  });
  const page = buildAndTestPage({ codebase });
  assert.deepEqual(recordLines(page), [
    '{command: "npm run build", cwd: a, also_in: [b], runs: tsc, cite: "a/package.json#L1-L1"}',
    '{command: "make test", cwd: ".", about: "Runs the tests.", runs: "make gen && (cd a; x) && go test ./...", cite: "Makefile#L3-L7"}',
  ]);
  assert.deepEqual(page.omitted?.map(({ count }) => count), [1]);
});
