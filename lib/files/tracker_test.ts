import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Scratch } from "../../tests/support/scratch.ts";
import { DiskFolder } from "../host/disk_folder.ts";
import { takeSnapshot } from "./snapshot.ts";
import type { Snapshot } from "./types.ts";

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
    fc.property(fc.array(change, { maxLength: 12, size: "max" }), (changes) => {
      using scratch = new Scratch({ "pkg/examples/b.py": "" });
      const repository = { folderName: "sample", files: new DiskFolder(scratch.root) };
      const tracker = new SnapshotTracker(EVERYTHING, { now: () => new Date() });
      for (const [path, text] of changes) {
        if (text === undefined) repository.files.remove(path);
        else if (repository.files.stat(path)) Deno.writeTextFileSync(scratch.path(path), text);
        else repository.files.write(path, text);
        assert.deepEqual(contentOf(tracker.current(repository)), contentOf(takeSnapshot(repository)));
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("only the files that changed are read again", () => {
  using scratch = new Scratch({ "a.ts": "1", "b.ts": "1" });
  const files = new DiskFolder(scratch.root);
  const repository = { folderName: "sample", files };
  const tracker = new SnapshotTracker(EVERYTHING, { now: () => new Date(Date.now() + 60_000) });
  const first = tracker.current(repository);
  assert.equal(tracker.current(repository), first);

  const read: string[] = [];
  files.read = (path) => (read.push(path), Deno.readFileSync(scratch.path(path)));
  for (const path of ["a.ts", "b.ts"]) {
    scratch.write({ [path]: "22" });
    assert.equal(tracker.current(repository).text(path), "22");
  }
  assert.deepEqual(read, ["a.ts", "b.ts"]);
});
