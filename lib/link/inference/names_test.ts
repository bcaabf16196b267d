import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";

Deno.test("a name is followed through a chain of thousands of files that pass it on", async () => {
  const length = 3000;
  const barrels = Array.from({ length }, (_, i) => [`m${i}.ts`, `export * from "./m${i + 1}";`]);
  const { calls, entryPoints } = await codebaseOf({
    ...Object.fromEntries(barrels),
    [`m${length}.ts`]: "export function open() {}",
    "package.json": '{ "name": "chain", "main": "m0.ts" }',
    "use.ts": 'import { open } from "./m0";\nopen();',
  });
  assert.deepEqual(calls.map(({ to }) => to.id), [`m${length}.ts::open`]);
  assert.deepEqual(entryPoints.flatMap(({ names }) => names.map(({ name }) => name)), ["open"]);
});
