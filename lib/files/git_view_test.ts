import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type FileContents, memoryRepository } from "../../tests/support/memory_folder.ts";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { sortedSet } from "../base/order.ts";
import { takeSnapshot } from "./snapshot.ts";

const TREE = "a.log A.LOG keep.log x.ts out/x.ts p/a.log p/x.ts p/out/x.ts p/out/q/a.log p/q/x.ts p/[id]/x.ts p/#n"
  .split(" ");
const EMPTY_FILES = Object.fromEntries(TREE.map((path) => [path, ""]));

function pathsIn(scratch: ScratchGit, folder = ""): string[] {
  return [...takeSnapshot(scratch.repository(folder)).files.keys()];
}

function check(scratch: ScratchGit, folder = ""): void {
  assert.deepEqual(pathsIn(scratch, folder), sortedSet(scratch.listFiles(folder, "-co", "--exclude-standard")));
}

const CASES: Record<string, FileContents> = {
  "negation": { ".gitignore": "*.log\n!keep.log\n" },
  "a BOM and CRLF": { ".gitignore": "\uFEFF*.log\r\nout/\r\n" },
  "a subfolder's anchored patterns": { "p/.gitignore": "/x.ts\nout/q\n" },
  "a folder that an inner file takes back": { ".gitignore": "out/\n*.log\n", "p/.gitignore": "!out/\n" },
  "no way back below an ignored folder": { ".gitignore": "out/\n!out/x.ts\n", "out/.gitignore": "!x.ts" },
  "info/exclude, overridden": { ".git/info/exclude": "*.log\n", ".gitignore": "!keep.log\n" },
  "escapes and trailing spaces": { ".gitignore": "\\[id\\]/\n\\#n\n#x.ts\nout  \n" },
  "an allow list": { ".gitignore": "*\n!*/\n!*.ts\n" },
  "malformed and endless patterns": { ".gitignore": `[z-a]\n[\n(\n!\n${"x".repeat(1e6)}\n${"?".repeat(1024)}\n*.log` },
  "core.ignorecase": { ".gitignore": "*.log\nOUT/\n", ".git/config": "[core]\n\tignorecase = true\n" },
};

for (const [name, rules] of Object.entries(CASES)) {
  Deno.test(`the snapshot has the files that git lists, given ${name}`, () => {
    using scratch = new ScratchGit({ ...EMPTY_FILES, ...rules });
    check(scratch);
    check(scratch, "p");
  });
}

Deno.test("the snapshot has the files that git lists, given random rules on three levels", async () => {
  using scratch = new ScratchGit(EMPTY_FILES);
  const glob = fc.constantFrom(
    ..."* */ *.log out out/ /out q/ p/* p/** **/q out/** /x.ts ?.ts p/**/x.ts [a-k]*".split(" "),
  );
  const rules = fc.array(fc.tuple(fc.constantFrom("", "!"), glob), { maxLength: 4 })
    .map((lines) => lines.map((line) => line.join("")).join("\n"));
  await fc.assert(
    fc.property(rules, rules, rules, (exclude, outer, inner) => {
      scratch.write({ ".git/info/exclude": exclude, ".gitignore": outer, "p/.gitignore": inner });
      check(scratch);
    }),
    { seed: 1, numRuns: 100 },
  );
});

Deno.test("the snapshot has the files that git lists, given random characters for rules", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const names = ["a", "b", "ab", "a b", "a ", "1", "[a]", "]", "-", "!a", "#a", "*", "\\", "{a,b}"];
  using scratch = new ScratchGit(Object.fromEntries(names.flatMap((name) => [[`p/${name}`, ""], [`${name}/a/b`, ""]])));
  const unit = fc.constantFrom(
    ..."aab***?//[]!^-\\ #",
    "[a-b]",
    "[!a]",
    "[b-a]",
    "[]a]",
    "[[:digit:]]",
    "/**/",
    "{a,b}",
  );
  // Git's own answer to stars that follow a letter and end a name depends on its version.
  const line = fc.string({ unit, minLength: 1, maxLength: 4 }).filter((line) => !/[^/*]\*{2,}(?:\/|\s*$)/.test(line));
  const holds = fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
    scratch.write({ ".git/info/exclude": lines.join("\n") });
    check(scratch);
  });
  await fc.assert(holds, { seed: 1, numRuns: 100 });
});

Deno.test("a rule with many wildcards is answered in deep folders, or refused", () => {
  const snapshotWith = (rule) => takeSnapshot(memoryRepository({ ".gitignore": rule, [`${"a/".repeat(19)}x`]: "" }));
  assert.equal(snapshotWith(`${"**/*/".repeat(4)}x`).files.size, 1);
  assert.equal(snapshotWith(`${"**/".repeat(50)}y\n${"*a".repeat(50)}b\n# ${"**/*/".repeat(9)}`).files.size, 2);
  assert.throws(() => snapshotWith(`${"**/*/".repeat(9)}y`), /ignore rule of the top folder has more than 4 "\*\*\/"/);
});

Deno.test("an ignore rule does not drop a tracked file", () => {
  using scratch = new ScratchGit({ ...EMPTY_FILES, ".gitignore": "*.log\nout/\n" });
  scratch.git("add", "--force", "a.log", "p/out/q/a.log");
  assert.ok(pathsIn(scratch).includes("p/out/q/a.log"));
  check(scratch);
  check(scratch, "p");
});

Deno.test(".gitignore counts without git", () => {
  const { files } = takeSnapshot(memoryRepository({ ".gitignore": "*.log", "a.log": "", "a.ts": "" }));
  assert.deepEqual([...files.keys()], [".gitignore", "a.ts"]);
});

Deno.test("a codebase that its parent ignores is analysed under its own rules", () => {
  using scratch = new ScratchGit({ ...EMPTY_FILES, "p/out/.gitignore": "*.log" });
  for (const rule of ["p/", "out", "*", "p/out/*"]) {
    scratch.write({ ".gitignore": rule });
    assert.deepEqual(pathsIn(scratch, "p/out"), [".gitignore", "x.ts"], rule);
  }
});

Deno.test("a nested work tree is not counted twice, and works as a codebase", () => {
  using scratch = new ScratchGit({ "a.ts": "" });
  scratch.commitAll();
  scratch.git("worktree", "add", "trees/second");
  assert.deepEqual(pathsIn(scratch), ["a.ts"]);
  assert.deepEqual(pathsIn(scratch, "trees/second"), ["a.ts"]);
});

Deno.test("submodules and nested repositories follow their own rules and index", () => {
  using library = new ScratchGit({ ".gitignore": "*.tmp", "kept.tmp": "", "a.log": "" });
  library.git("add", "--force", "kept.tmp");
  library.commitAll();
  using scratch = new ScratchGit({ ".gitignore": "*.log" });
  scratch.git("submodule", "add", library.root, "p/module");
  scratch.git("clone", library.root, "p/nested");
  scratch.write({ "p/module/junk.tmp": "", "p/nested/junk.tmp": "" });
  const expected = ["module", "nested"].flatMap((at) => [`${at}/.gitignore`, `${at}/a.log`, `${at}/kept.tmp`]);
  assert.deepEqual(pathsIn(scratch, "p"), expected);
  assert.deepEqual(pathsIn(scratch), [".gitignore", ".gitmodules", ...expected.map((path) => `p/${path}`)]);
});
