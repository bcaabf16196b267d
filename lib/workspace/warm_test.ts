import assert from "node:assert/strict";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { testWorkspace } from "../../tests/support/workspace.ts";
import type { Codebase } from "../analyses/codebase.ts";
import { createFactReader } from "../facts/reader.ts";
import type { FactReader } from "../facts/types.ts";

const FILES = {
  "app.ts": `import { open } from "./box.ts";\nopen();\n`,
  "box.ts": "export function open() {}\n",
};

function start(reader: FactReader = createFactReader(() => 0)) {
  const repository = memoryRepository(FILES);
  const options = { selection: { include: [], exclude: [] }, largeFile: 1024 };
  const workspace = testWorkspace({ reader, staysWarm: true });
  return { files: repository.files, current: () => workspace.codebase(repository, options) };
}

const callsOf = ({ calls }: Codebase) => calls.map(({ to }) => `${to.id}:${to.start}`);

Deno.test("an edit is linked anew, and the facts of other files stay the same objects", async () => {
  const { files, current } = start();
  const before = await current();
  files.write("box.ts", `\n${FILES["box.ts"]}`);
  const after = await current();
  assert.deepEqual([before, after].map(callsOf), [["box.ts::open:1"], ["box.ts::open:2"]]);
  assert.equal(after.facts.get("app.ts"), before.facts.get("app.ts"));
});

Deno.test("saving a file with other line ends links nothing", async () => {
  const { files, current } = start();
  const before = await current();
  files.write("box.ts", FILES["box.ts"].replaceAll("\n", "\r\n"));
  assert.equal(await current(), before);
});

Deno.test("a question asked during an analysis sees the changes made since that began", async () => {
  const reader = createFactReader(() => 0);
  const parsing = Promise.withResolvers<void>();
  const { files, current } = start({ read: (job) => (parsing.resolve(), reader.read(job)) });
  const first = current();
  await parsing.promise;
  files.remove("box.ts");
  assert.deepEqual((await Promise.all([first, current()])).map(callsOf), [["box.ts::open:1"], []]);
});

Deno.test("an analysis that fails is tried again", async () => {
  const reader = createFactReader(() => 0);
  let isBroken = true;
  const { current } = start({ read: (job) => isBroken ? Promise.reject(new Error("Broken")) : reader.read(job) });
  await assert.rejects(current(), /Broken/);
  isBroken = false;
  assert.deepEqual(callsOf(await current()), ["box.ts::open:1"]);
});
