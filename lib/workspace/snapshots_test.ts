import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Scratch } from "../../tests/support/scratch.ts";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { lastingDatabases, testWorkspace } from "../../tests/support/workspace.ts";
import { takeSnapshot } from "../files/snapshot.ts";
import type { Snapshot } from "../files/types.ts";
import { DiskFolder } from "../host/disk_folder.ts";

const EVERYTHING = { include: [], exclude: [] };

function contentOf({ files, text, skippedFiles, excludedFolders }: Snapshot): unknown {
  return { files, texts: [...files.keys()].map(text), skippedFiles, excludedFolders };
}

Deno.test("after any run of changes, a tracked snapshot is what a new one would be", async () => {
  const path = fc.constantFrom(
    ".gitignore",
    "a.ts",
    "pkg/__init__.py",
    "pkg/examples/b.py",
    "pkg/.gitignore",
    "x/c.go",
  );
  const change = fc.tuple(path, fc.constantFrom(undefined, "a.ts\n", "b.py\n", "pkg/\n"));
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 12, size: "max" }), fc.boolean(), async (changes, isWarm) => {
      using scratch = new Scratch({ "pkg/examples/b.py": "" });
      const repository = { folderName: "sample", files: new DiskFolder(scratch.root) };
      const ports = { databases: lastingDatabases(), clock: { now: () => new Date() } };
      const warm = testWorkspace(ports);
      for (const [path, text] of changes) {
        if (text === undefined) repository.files.remove(path);
        else if (repository.files.stat(path)) Deno.writeTextFileSync(scratch.path(path), text);
        else repository.files.write(path, text);
        const snapshot = await (isWarm ? warm : testWorkspace(ports)).snapshot(repository, EVERYTHING);
        assert.deepEqual(contentOf(snapshot), contentOf(takeSnapshot(repository)));
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

const LATER = { now: () => new Date(Date.now() + 60_000) };

Deno.test("only the files that changed are read again", async () => {
  using scratch = new Scratch({ "a.ts": "1", "b.ts": "1" });
  const files = new DiskFolder(scratch.root);
  const workspace = testWorkspace({ clock: LATER });
  const current = () => workspace.snapshot({ folderName: "sample", files }, EVERYTHING);
  assert.equal(await current(), await current());

  const read: string[] = [];
  files.read = (path) => (read.push(path), Deno.readFileSync(scratch.path(path)));
  for (const path of ["a.ts", "b.ts"]) {
    scratch.write({ [path]: "22" });
    assert.equal((await current()).text(path), "22");
  }
  assert.deepEqual(read, ["a.ts", "b.ts"]);
});

Deno.test("an edit that is saved by renaming, and committed, lists no other folder", async () => {
  using git = new ScratchGit({ ".gitignore": "*.log\n", "a/one.ts": "1", "b/two.ts": "2", "b/run.log": "" });
  git.commitAll();
  const repository = git.repository();
  const workspace = testWorkspace({ clock: LATER });
  await workspace.snapshot(repository, EVERYTHING);

  const listed: string[] = [];
  const list = repository.files.list.bind(repository.files);
  repository.files.list = (path) => (listed.push(path), list(path));
  new DiskFolder(git.path("a")).write("one.ts", "11");
  git.commitAll();
  assert.equal((await workspace.snapshot(repository, EVERYTHING)).text("a/one.ts"), "11");
  assert.deepEqual(listed.filter((path) => path !== "a"), []);

  git.git("add", "--force", "b/run.log");
  assert.ok((await workspace.snapshot(repository, EVERYTHING)).files.has("b/run.log"));
});
