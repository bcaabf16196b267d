import assert from "node:assert/strict";
import * as fc from "fast-check";
import { packPostings, Postings } from "./postings.ts";

Deno.test("packed postings give the lines of each key, and none of another", () => {
  const lines = fc.array(fc.nat(1_000_000), { minLength: 1 }).map((all) => all.sort((a, b) => a - b));
  const property = fc.property(fc.array(fc.tuple(fc.integer(), lines)), fc.integer(), (entries, other) => {
    const wanted = new Map(entries), postings = new Postings(packPostings(wanted));
    for (const key of [...wanted.keys(), other]) {
      assert.deepEqual(postings.linesWith(key), wanted.get(key) ?? []);
      assert.equal(postings.count(key), wanted.get(key)?.length ?? 0);
    }
  });
  fc.assert(property, { seed: 1 });
});
