import assert from "node:assert/strict";
import { type FileContents, memoryRepository } from "../../../tests/support/memory_folder.ts";
import { takeSnapshot } from "../../files/snapshot.ts";
import { Coverage } from "./coverage.ts";

const LONG_NAME = "a".repeat(200);

function coverageOf(files: FileContents): Coverage {
  return new Coverage(takeSnapshot(memoryRepository(files)));
}

function check(glob: string, ...expected: string[]): void {
  const files = { "a.go": "1", "src/.b.ts": "2", "src/deep/c.go": "3", "src2/d.ts": "4", [`x/${LONG_NAME}`]: "5" };
  assert.deepEqual(coverageOf(files).files([glob]), expected);
}

Deno.test("Coverage matches globs from the root, hidden files included", () => {
  check("src/**", "src/.b.ts", "src/deep/c.go");
  check("src/*", "src/.b.ts");
  check("*", "a.go");
  check("**/*.go", "a.go", "src/deep/c.go");
  check("src/**/*.ts", "src/.b.ts");
  check("src*/*.{ts,js}", "src/.b.ts", "src2/d.ts");
  check("a.go", "a.go");
  check("../**");
});

Deno.test("Coverage is not held up by a glob from a forged manifest", () => {
  for (
    const glob of ["", "[", "\\", `x/${"*a".repeat(30)}b`, "x/+(+(a))b", "x/(a+)+b", "x/(a|a)+b", "?".repeat(70_000)]
  ) check(glob);
  check(`x/${"{a,a}".repeat(40)}b`);
  check(`x/${"*a".repeat(30)}`, `x/${LONG_NAME}`);
});

Deno.test("Coverage lists only the cited files of a page that covers many", () => {
  const files = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`f${i}.ts`, "1"]));
  const page = { id: "a", covers: ["**"], sources: ["f7.ts"] };
  const entry = coverageOf(files).entry(page);
  assert.deepEqual(Object.keys(entry.source_hashes), ["f7.ts"]);
  assert.notEqual(coverageOf({ ...files, "f8.ts": "2" }).entry(page).covers_hash, entry.covers_hash);
});
