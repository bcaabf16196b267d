import assert from "node:assert/strict";
import { type FileContents, MemoryFolder, memoryRepository } from "../../tests/support/memory_folder.ts";
import { FileError } from "../base/errors.ts";
import { packFacts } from "../facts/packing/pack.ts";
import type { FactReader } from "../facts/types.ts";

const FILES = { "a.ts": "let a;\n", "b.ts": "let longer;\n", "c.min.js": "x", "d.png": "x" };
const BOTH = ["b.ts", "a.ts"];

/** Analyses `files` with the cache in `folder`, and tells which were parsed, in order. `crash.ts` breaks the parser. */
async function run(folder: MemoryFolder, files: FileContents = FILES, { buildId = "1", largeFile = 1000 } = {}) {
  const parsed: string[] = [], warnings: string[] = [];
  const reader: FactReader = {
    read({ file, text }) {
      parsed.push(file.path);
      if (file.path === "crash.ts") return Promise.reject(new FileError(file.path, "the parser crashed"));
      return Promise.resolve(packFacts({ secrets: [], injections: [], problems: [{ reason: text }] }));
    },
  };
  const progress = { step() {}, warn: (message: string) => warnings.push(message) };
  const options = { selection: { include: [], exclude: [] }, largeFile };
  const ports = { reader, progress, cache: new FactCache(folder, buildId) };
  const { facts } = await analyse(memoryRepository(files), options, ports);
  return { parsed, warnings, facts };
}

async function warmCache(): Promise<MemoryFolder> {
  const folder = new MemoryFolder();
  await run(folder);
  return folder;
}

Deno.test("analyse() parses the largest first, and neither binary nor minified files", async () => {
  const { parsed, facts } = await run(new MemoryFolder());
  assert.deepEqual([parsed, [...facts.keys()]], [BOTH, ["a.ts", "b.ts"]]);
});

Deno.test("an unchanged run parses nothing, writes nothing and gives the same facts", async () => {
  const folder = await warmCache();
  folder.write = () => assert.fail("The cache was rewritten");
  assert.deepEqual(await run(folder), { ...await run(new MemoryFolder()), parsed: [] });
  assert.equal(folder.text(".cache/.gitignore"), "*\n");
});

Deno.test("an edit or a rename costs one parse, and the old facts leave the cache", async () => {
  const folder = await warmCache();
  assert.deepEqual((await run(folder, { ...FILES, "a.ts": "let z;\n" })).parsed, ["a.ts"]);
  assert.deepEqual((await run(folder, { "e.ts": FILES["b.ts"] })).parsed, ["e.ts"]);
  assert.ok(folder.files.keys().every((path) => !folder.text(path).includes("let z")));
});

Deno.test("the cache is not used by another build, with other options, when copied or when damaged", async () => {
  assert.deepEqual((await run(await warmCache(), FILES, { buildId: "2" })).parsed, BOTH);
  assert.deepEqual((await run(await warmCache(), FILES, { largeFile: 5 })).parsed, BOTH);
  assert.deepEqual((await run(new MemoryFolder(Object.fromEntries((await warmCache()).files)))).parsed, BOTH);
  for (const damage of [() => "", (text: string) => text.slice(0, -3), (text: string) => text.replace("let", "var")]) {
    const folder = await warmCache();
    for (const path of folder.files.keys()) folder.write(path, damage(folder.text(path)));
    assert.deepEqual([(await run(folder)).parsed, (await run(folder)).parsed], [BOTH, []]);
  }
});

Deno.test("a file that breaks the parser gets a problem and is tried again", async () => {
  const folder = new MemoryFolder(), files = { ...FILES, "crash.ts": "x" };
  assert.deepEqual((await run(folder, files)).facts.get("crash.ts")?.problems, [{ reason: "the parser crashed" }]);
  assert.deepEqual((await run(folder, files)).parsed, ["crash.ts"]);
});

Deno.test("a cache that cannot be written is a warning", async () => {
  const folder = new MemoryFolder();
  folder.write = (path) => {
    throw new FileError(path, "the disk is full");
  };
  assert.deepEqual((await run(folder)).warnings, ["The cache was not saved: the disk is full"]);
});
