import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { checkGraph } from "../../../tests/support/graph_cases.ts";
import { memoryRepository } from "../../../tests/support/memory_folder.ts";
import { testWorkspace } from "../../../tests/support/workspace.ts";
import { Unit } from "../units.ts";

Deno.test("all names of a chain of thousands of files that pass them on are found in one walk", async () => {
  const length = 2000;
  const chain = Array.from({ length }, (_, i) => [`m${i}.ts`, `export * from "./m${i + 1}";\nexport let v${i};`]);
  const { exported } = Unit.prototype;
  let searches = 0;
  Unit.prototype.exported = function (name) {
    searches++;
    return exported.call(this, name);
  };
  try {
    const { calls, entryPoints } = await codebaseOf({
      ...Object.fromEntries(chain),
      [`m${length}.ts`]: "export function open() {}",
      "package.json": '{ "name": "chain", "main": "m0.ts" }',
      "use.ts": 'import { open } from "./m0";\nopen();',
    });
    assert.deepEqual(calls.map(({ to }) => to.id), [`m${length}.ts::open`]);
    assert.equal(entryPoints[0].names.filter(({ symbols }) => symbols.length === 1).length, length + 1);
    assert.ok(searches < 20 * length, `${searches} searches of ${length} files`);
  } finally {
    Unit.prototype.exported = exported;
  }
});

Deno.test("a name comes from the first file that offers it, however far an earlier name has led", () =>
  checkGraph({
    files: {
      "index.ts": 'export * from "./a";\nexport * from "./b";\nexport * from "./c";',
      "a.ts": 'export * from "./index";',
      "b.js": "function shared() {}\nmodule.exports = { shared };",
      "c.ts": "export function last() {}\nexport function shared() {}",
      "use.ts": 'import { last, shared } from "./index";\nlast();\nshared();',
    },
    calls: ["use.ts -> c.ts::last", "use.ts -> b.js::shared"],
  }));

Deno.test("a new export in a file that was passed over hides the one that was found", async () => {
  const files = {
    "index.ts": 'export * from "./a";\nexport * from "./b";',
    "a.ts": "function open() {}\nexport {};",
    "b.ts": "export function open() {}",
    "use.ts": 'import { open } from "./index";\nopen();',
  };
  using workspace = testWorkspace();
  const options = { selection: { include: [], exclude: [] }, largeFile: 1024 };
  const targetsWith = async (edits: object) =>
    (await workspace.graph(memoryRepository({ ...files, ...edits }), options)).calls.map(({ to }) => to.id);
  assert.deepEqual(await targetsWith({}), ["b.ts::open"]);
  assert.deepEqual(await targetsWith({ "a.ts": "function open() {}\nexport { open };" }), ["a.ts::open"]);
  assert.deepEqual(await targetsWith({}), ["b.ts::open"]);
});
