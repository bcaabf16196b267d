import assert from "node:assert/strict";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { sortedSet } from "../base/order.ts";
import { readOptional } from "./files.ts";
import { trackedPaths } from "./tracked.ts";

const NUMBERED = Array.from({ length: 200 }, (_, index) => `many/${index}.ts`);
const PATHS = ["a", "deep/er/文 件.ts", `deep/${"long".repeat(50)}/x`, "z/[id].ts", ...NUMBERED];
const CONTENTS = Object.fromEntries(PATHS.map((path) => [path, ""]));

function read(scratch: ScratchGit, hashBytes = 20): string[] {
  const { own } = scratch.repository().git!;
  return sortedSet(trackedPaths((name) => readOptional(own, name), hashBytes));
}

for (const [format, hashBytes] of [["sha1", 20], ["sha256", 32]] as const) {
  Deno.test(`trackedPaths() agrees with git on versions 2, 3 and 4 and on a split index (${format})`, () => {
    using scratch = new ScratchGit(CONTENTS, `--object-format=${format}`);
    const checkAfter = (...command: string[]) => {
      scratch.git("-c", "splitIndex.maxPercentChange=100", ...command);
      assert.deepEqual(read(scratch, hashBytes), scratch.listFiles(""), command.join(" "));
    };
    checkAfter("add", ".");
    scratch.write({ later: "" });
    checkAfter("add", "--intent-to-add", "later");
    checkAfter("update-index", "--index-version=4");
    checkAfter("update-index", "--split-index");
    scratch.write({ a: "changed", added: "" });
    checkAfter("add", ".");
    checkAfter("rm", "--cached", "z/[id].ts");
    checkAfter("rm", "--cached", "-r", "many");
  });
}

Deno.test("trackedPaths() gives the files that a sparse index keeps on disk", () => {
  using scratch = new ScratchGit(CONTENTS);
  scratch.commitAll();
  scratch.git("sparse-checkout", "set", "--cone", "--sparse-index", "z");
  assert.deepEqual(read(scratch), ["a", "z/[id].ts"]);
});

Deno.test("trackedPaths() survives an index that is cut or corrupt at any byte", () => {
  using scratch = new ScratchGit({ "a/b": "", "a/c": "", d: "" });
  scratch.commitAll();
  for (const version of [2, 4]) {
    scratch.git("update-index", `--index-version=${version}`);
    const index = Deno.readFileSync(scratch.path(".git/index"));
    for (let at = 0; at < index.length; at++) {
      const found = trackedPaths(() => index.subarray(0, at), 20);
      assert.deepEqual(found, ["a/b", "a/c", "d"].slice(0, found.length));
      assert.doesNotThrow(() => trackedPaths(() => index.with(at, 0xff), 20));
    }
  }
});
