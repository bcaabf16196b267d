import assert from "node:assert/strict";
import type { SnapshotFile } from "../../../files/types.ts";
import { list } from "../page.ts";
import { Omissions, sampleOf, tierFor } from "./tiers.ts";

function filesOf(count: number): SnapshotFile[] {
  return Array.from(
    { length: count },
    (_, i) => ({ path: `${i}`, role: "source", isCode: true, size: i, lines: 1, hash: "" }),
  );
}

const FACTS = {
  isEssential: (path: string) => path === "0",
  isEntryFile: (path: string) => path === "1",
  importers: (path: string) => path === "2" ? 9 : 0,
};

Deno.test("tierFor() changes at 500 files and above 2,000", () => {
  assert.deepEqual([0, 499, 500, 2000, 2001].map(tierFor), [1, 1, 2, 2, 3]);
});

Deno.test("sampleOf() takes essential files, then five of the entry, largest and most imported files", () => {
  assert.deepEqual([...sampleOf(filesOf(20), FACTS)], ["0", "1", "19", "2", "18", "17"]);
});

Deno.test("sampleOf() takes 15 % of a large module", () => {
  assert.equal(sampleOf(filesOf(100), FACTS).size, 1 + 15);
});

Deno.test("a repetitive list is whole in tier 1, and counted beyond five in tier 2", () => {
  const counts = ([1, 2] as const).map((tier) => {
    const omissions = new Omissions(tier);
    omissions.repetitive("files", filesOf(8), () => list([]));
    return omissions.all.map(({ count }) => count);
  });
  assert.deepEqual(counts, [[], [3]]);
});
