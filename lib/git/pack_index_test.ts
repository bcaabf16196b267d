import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { indexPack, objectCount } from "./pack_index.ts";

const unbounded = () => {};

/** Git's pack and index of a file in which each commit changes one line, so that most blobs are deltas. */
function packOf(changedLines, deltaBase) {
  using scratch = new ScratchGit();
  const lines = Array.from({ length: 200 }, (_, n) => `line ${n}\n`);
  for (const [commit, line] of changedLines.entries()) {
    lines[line] = `changed by commit ${commit}\n`;
    scratch.write({ "src/a.txt": lines.join("") });
    scratch.commitAll();
  }
  scratch.git("-c", `repack.useDeltaBaseOffset=${deltaBase === "offset"}`, "repack", "-adfq");
  const read = (suffix) =>
    Buffer.from(Deno.readFileSync(scratch.path(scratch.files().find((path) => path.endsWith(suffix)))));
  return { pack: read(".pack"), index: read(".idx") };
}

for (const deltaBase of ["offset", "id"]) {
  Deno.test(`indexPack() writes git's own index for a random history, with bases named by ${deltaBase}`, () => {
    const holds = fc.property(fc.array(fc.nat(199), { minLength: 2, maxLength: 6 }), (changedLines) => {
      const { pack, index } = packOf(changedLines, deltaBase);
      assert.deepEqual(Buffer.from(indexPack(pack, unbounded).index), index);
    });
    fc.assert(holds, { seed: 1, numRuns: 4 });
  });
}

Deno.test("indexPack() refuses a damaged pack whose checksum fits, or finds only content that was in it", () => {
  const { pack } = packOf([3, 90, 150], "offset");
  const { sizes } = indexPack(pack, unbounded);
  const body = pack.subarray(0, -20);
  let refused = 0;
  const holds = fc.property(fc.noBias(fc.nat(body.length - 1)), fc.integer({ min: 1, max: 255 }), (place, flip) => {
    const damaged = Buffer.from(body);
    damaged[place] ^= flip;
    const sealed = Buffer.concat([damaged, createHash("sha1").update(damaged).digest()]);
    let found;
    try {
      found = indexPack(sealed, unbounded).sizes;
    } catch {
      refused++;
      return;
    }
    assert.equal(found.size, objectCount(sealed));
    // Damage to an entry's type leaves its content whole, under another id.
    const strangers = [...found].filter(([id]) => !sizes.has(id));
    for (const [, size] of strangers) assert.ok([...sizes.values()].includes(size));
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
  assert.ok(refused > 450, `only ${refused} were refused`);
});
