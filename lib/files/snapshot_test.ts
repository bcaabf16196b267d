import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { FileError } from "../base/errors.ts";
import { EXCLUSIONS } from "./exclusion_policy.ts";
import { planSnapshot } from "./plan.ts";
import { readFile } from "./read_file.ts";
import { snapshotOf, takeSnapshot } from "./snapshot.ts";

Deno.test("takeSnapshot() gives the same file however it was saved", () => {
  const text = "// é\nlet a;\n";
  const snapshotOf = (content: string | Uint8Array) => takeSnapshot(memoryRepository({ "a.ts": content }));
  const clean = snapshotOf(text).files.get("a.ts")!;
  assert.deepEqual([clean.lines, clean.size], [2, 13]);
  const variants = [
    `\uFEFF${text}`,
    text.replaceAll("\n", "\r\n"),
    Buffer.from(`\uFEFF${text}`, "utf16le"),
    text.replaceAll("\n", "\r"),
  ];
  for (const snapshot of variants.map(snapshotOf)) {
    assert.deepEqual(snapshot.files.get("a.ts"), clean);
    assert.equal(snapshot.text("a.ts"), text);
  }
  assert.equal(snapshotOf(text.trimEnd()).files.get("a.ts")!.lines, 2);
});

Deno.test("takeSnapshot() does not depend on the order of listing", () => {
  const paths = ["b/a.ts", "b-c.ts", "a.js.map", "b.js.map", "vendor/a", "node_modules/a"];
  const listed = (order: string[]) => {
    const snapshot = takeSnapshot(memoryRepository(Object.fromEntries(order.map((path) => [path, ""]))));
    return [[...snapshot.files], snapshot.excludedFolders, snapshot.skippedFiles];
  };
  assert.deepEqual(listed(paths.toReversed()), listed(paths));
});

Deno.test("takeSnapshot() lists what it cannot read and goes on, and never reads a binary", () => {
  const repository = memoryRepository({ "a.ts": "", "a.png": "", "locked/b.ts": "" });
  const list = repository.files.list.bind(repository.files);
  const refuse = (path: string) => {
    throw new FileError(path, "permission denied");
  };
  repository.files.read = refuse;
  repository.files.list = (path) => path === "locked" ? refuse(path) : list(path);
  const { files, skippedFiles, excludedFolders } = takeSnapshot(repository);
  assert.deepEqual([...files.keys()], ["a.png"]);
  assert.deepEqual(skippedFiles, [{ path: "a.ts", reason: "permission denied" }]);
  assert.deepEqual(excludedFolders, [{ path: "locked", reason: "permission denied" }]);
});

Deno.test("text() never gives content from after the snapshot", () => {
  const repository = memoryRepository({ "a.ts": "old", "a.csv": "old", "b.csv": "old" });
  const snapshot = takeSnapshot(repository);
  for (const path of ["a.ts", "a.csv", "new.ts"]) repository.files.write(path, "new");
  assert.deepEqual(["a.ts", "a.csv", "b.csv", "new.ts"].map(snapshot.text), ["old", undefined, "old", undefined]);
});

Deno.test("an empty folder gives an empty snapshot", () => {
  assert.equal(takeSnapshot(memoryRepository({})).files.size, 0);
});

Deno.test("takeSnapshot() refuses too many files before it reads one", () => {
  const repository = memoryRepository({});
  repository.files.list = () =>
    Array.from({ length: EXCLUSIONS.mostFiles + 1 }, (_, i) => ({ name: `${i}`, kind: "file" }));
  const refusal = { name: "InputError", message: /more than \d+ files: .*--include/ };
  assert.throws(() => planSnapshot(repository, { include: [], exclude: [] }), refusal);
});

Deno.test("takeSnapshot() refuses too much code, and does not count data or what is excluded", () => {
  const repository = memoryRepository({ "a.ts": "", "b.ts": "", "c.csv": "" });
  const size = EXCLUSIONS.mostCodeMegabytes * 1024 * 1024;
  const readAsHuge = (planned) => ({ file: { ...readFile(repository.files, planned).file, size } });
  const without = (...exclude) =>
    snapshotOf(planSnapshot(repository, { include: [], exclude }), repository.files, readAsHuge);
  assert.throws(() => without(), /more than \d+ MB of code/);
  assert.equal(without("b.ts").files.size, 2);
});
