import assert from "node:assert/strict";
import { type FileContents, memoryRepository } from "../../tests/support/memory_folder.ts";
import { lastingDatabases, testWorkspace } from "../../tests/support/workspace.ts";
import { FileError } from "../base/errors.ts";
import { packFacts } from "../facts/packing/pack.ts";
import type { FactReader } from "../facts/types.ts";
import { type Databases, StoreError } from "../store/database.ts";

const FILES = { "a.ts": "let a;\n", "b.ts": "let longer;\n", "c.min.js": "x", "d.png": "x" };
const BOTH = ["b.ts", "a.ts"];

/** Analyses `files` with the store in `databases`, and tells which were parsed, in order. `crash.ts` breaks the parser. */
async function run(databases: Databases, files: FileContents = FILES, largeFile = 1000) {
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
  const { facts } = await testWorkspace({ reader, progress, databases }).codebase(memoryRepository(files), options);
  return { parsed, warnings, facts: new Map(facts) };
}

async function warmCache() {
  const databases = lastingDatabases();
  await run(databases);
  return databases;
}

Deno.test("a workspace parses the largest first, and neither binary nor minified files", async () => {
  const { parsed, facts } = await run(lastingDatabases());
  assert.deepEqual([parsed, [...facts.keys()]], [BOTH, ["a.ts", "b.ts"]]);
});

Deno.test("an unchanged run parses nothing, leaves the store as it is and gives the same facts", async () => {
  const databases = await warmCache();
  const stored = databases.text();
  assert.deepEqual(await run(databases), { ...await run(lastingDatabases()), parsed: [] });
  assert.equal(databases.text(), stored);
});

Deno.test("an edit or a rename costs one parse, and the old facts leave the cache", async () => {
  const databases = await warmCache();
  assert.deepEqual((await run(databases, { ...FILES, "a.ts": "let z;\n" })).parsed, ["a.ts"]);
  assert.match(databases.text(), /let z/);
  assert.deepEqual((await run(databases, { "e.ts": FILES["b.ts"] })).parsed, ["e.ts"]);
  assert.doesNotMatch(databases.text(), /let z/);
});

Deno.test("the cache is not used with other options, or when damaged", async () => {
  assert.deepEqual((await run(await warmCache(), FILES, 5)).parsed, BOTH);
  const damages: ((row: Uint8Array) => Uint8Array)[] = [
    (row) => row.subarray(0, 1),
    (row) => row.subarray(0, -3),
    (row) => row.with(-2, row.at(-2)! ^ 1),
  ];
  for (const damage of damages) {
    const databases = await warmCache();
    databases.damage(damage);
    assert.deepEqual([(await run(databases)).parsed, (await run(databases)).parsed], [BOTH, []]);
  }
});

Deno.test("a file that breaks the parser gets a problem and is tried again", async () => {
  const databases = lastingDatabases(), files = { ...FILES, "crash.ts": "x" };
  assert.deepEqual((await run(databases, files)).facts.get("crash.ts")?.problems, [{ reason: "the parser crashed" }]);
  assert.deepEqual((await run(databases, files)).parsed, ["crash.ts"]);
});

Deno.test("a cache that cannot be written is a warning", async () => {
  const databases = lastingDatabases(), database = databases.open();
  database.put = () => {
    throw new StoreError("unusable", "the disk is full");
  };
  databases.open = () => database;
  const { warnings, facts } = await run(databases);
  assert.deepEqual([warnings, [...facts.keys()]], [["The cache is not used: the disk is full"], ["a.ts", "b.ts"]]);
});
