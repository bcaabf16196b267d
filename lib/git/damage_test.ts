/** Seeded damage to the files of git that plumb reads itself. */

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { InputError } from "../base/errors.ts";
import { takeSnapshot } from "../files/snapshot.ts";
import { headCommit } from "./head.ts";
import { ObjectStore } from "./objects.ts";
import { resolveRevision } from "./revision.ts";

const KINDS = /^\.git\/(?:HEAD|index|sharedindex\.\w+|packed-refs|objects\/pack\/.+\.(?:pack|idx)|objects\/\w\w\/\w+)$/;

Deno.test("a damaged index, pack, object or ref gives an answer or an InputError, and hides no file", async () => {
  using scratch = new ScratchGit();
  for (let n = 0; n < 4; n++) {
    scratch.write({ "src/a.txt": `${"line\n".repeat(100)}${n}\n`, "b.txt": "b" });
    scratch.commitAll();
    if (n === 2) scratch.git("gc", "--quiet");
  }
  scratch.git("update-index", "--index-version=4", "--split-index");
  const files = scratch.files().filter((path) => KINDS.test(path));
  const ids = scratch.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)").trim().split("\n");
  const replace = (path: string, bytes: Uint8Array) => {
    Deno.removeSync(scratch.path(path));
    Deno.writeFileSync(scratch.path(path), bytes);
  };
  const damage = fc.tuple(fc.noBias(fc.nat()), fc.noBias(fc.nat()), fc.uint8Array({ maxLength: 4 }));
  const holds = fc.property(damage, ([which, place, noise]) => {
    const path = files[which % files.length], whole = Deno.readFileSync(scratch.path(path));
    const at = place % whole.length, rest = noise.length === 0 ? [] : whole.subarray(at + noise.length);
    replace(path, Uint8Array.from([...whole.subarray(0, at), ...noise, ...rest]));
    try {
      const repository = scratch.repository();
      assert.deepEqual([...takeSnapshot(repository).files.keys()], ["b.txt", "src/a.txt"]);
      if (!repository.git) return;
      assert.match(headCommit(repository.git) ?? ids[0], /^[\da-f]{40}$/);
      const store = new ObjectStore(repository.git);
      for (const id of ids) assert.match(store.read(id)?.type ?? "blob", /^(?:blob|tree|commit|tag)$/);
      resolveRevision(repository.git, store, "HEAD~3");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    } finally {
      replace(path, whole);
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 200 });
});
