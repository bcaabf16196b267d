import assert from "node:assert/strict";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { takeSnapshot } from "./snapshot.ts";
import { storedSpelling } from "./spelling.ts";

Deno.test("a path is found in either Unicode form, and the very form wins where both exist", () => {
  const [composed, split] = ["caf\u00e9", "cafe\u0301"];
  const paths = [`${split}/a.ts`, `b/${composed}.ts`, `c/${composed}`, `c/${split}`];
  const snapshot = takeSnapshot(memoryRepository(Object.fromEntries(paths.map((path) => [path, ""]))));
  const typed = [`${composed}/a.ts`, `b/${split}.ts`, `c/${composed}`, `c/${split}`, composed, `d/${split}`];
  assert.deepEqual(typed.map((path) => storedSpelling(snapshot, path)), [...paths, split, `d/${split}`]);
});
