import assert from "node:assert/strict";
import { FirstIndex } from "./first_index.ts";

Deno.test("a wait that runs out leaves the work going, and it is done once", async () => {
  const work = Promise.withResolvers<void>();
  let runs = 0;
  const index = new FirstIndex((progress) => {
    progress.step("Parsing", { done: ++runs, total: 9 });
    return work.promise;
  }, assert.fail);
  assert.deepEqual([await index.endsWithin(1), index.status], [false, "parsing, 1 of 9 files"]);
  assert.equal(await index.endsWithin(Infinity, () => work.resolve()), true);
  assert.equal(runs, 1);
});

Deno.test("a wait runs out though the work keeps the thread busy", async () => {
  let isWanted = true;
  const index = new FirstIndex(async (progress) => {
    while (isWanted) await progress.pause?.();
  }, assert.fail);
  assert.equal(await index.endsWithin(1), false);
  isWanted = false;
  await index.build();
});

Deno.test("a failure ends the wait, with a warning", async () => {
  const warnings: string[] = [];
  const index = new FirstIndex(() => Promise.reject(new Error("no room")), (message) => warnings.push(message));
  assert.deepEqual([await index.endsWithin(Infinity), warnings], [true, ["Indexing failed: no room"]]);
});
