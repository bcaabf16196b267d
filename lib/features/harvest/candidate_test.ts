import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Candidate, confidenceSchema, doubt, kindSchema, merge, rank } from "./candidate.ts";
import { reportOf } from "./reports.ts";

const SEEDED = { seed: 8, numRuns: 300 };
const candidate: fc.Arbitrary<Candidate> = fc.record({
  title: fc.string(),
  kind: fc.constantFrom(...kindSchema.options),
  pointer: fc.constantFrom("a.ts", "a.ts::f", "a.ts::F", "B.ts", "a/b.ts", "\uff5e.ts", "😀.ts"),
  evidence: fc.array(fc.constantFrom("x", "y", "z"), { minLength: 1 }),
  confidence: fc.constantFrom(...confidenceSchema.options),
  theme: fc.constant(""),
});
const shuffled = fc.array(candidate, { maxLength: 30, size: "max" })
  .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));

function precedes(a: Candidate, b: Candidate): boolean {
  // The sort is stable, so only a strict order puts `a` first from behind.
  return a !== b && rank([b, a])[0] === a;
}

Deno.test("rank() is a strict total order on merged candidates", async () => {
  await fc.assert(
    fc.property(shuffled, ([all]) => {
      const ranked = rank(merge(all));
      ranked.forEach((a, i) => ranked.forEach((b, j) => assert.equal(precedes(a, b), i < j)));
    }),
    SEEDED,
  );
});

Deno.test("input order changes only the order of evidence and the title among equals", async () => {
  const fixed = (all: Candidate[]) =>
    rank(merge(all)).map(({ kind, pointer, confidence, evidence }) => [kind, pointer, confidence, evidence.toSorted()]);
  await fc.assert(fc.property(shuffled, ([all, other]) => assert.deepEqual(fixed(all), fixed(other))), SEEDED);
});

Deno.test("merge() keeps all evidence, the highest confidence, and the first title that has it", async () => {
  await fc.assert(
    fc.property(shuffled, ([all]) => {
      for (const merged of merge(all)) {
        const same = all.filter(({ kind, pointer }) => kind === merged.kind && pointer === merged.pointer);
        assert.equal(doubt(merged.confidence), Math.min(...same.map(({ confidence }) => doubt(confidence))));
        assert.equal(merged.title, same.find(({ confidence }) => confidence === merged.confidence)!.title);
        assert.deepEqual(new Set(merged.evidence), new Set(same.flatMap(({ evidence }) => evidence)));
      }
    }),
    SEEDED,
  );
});

Deno.test("rank() goes by kind, then confidence, then the pointer's code points", () => {
  const expected = [
    ["bug-risk", "low", "z"],
    ["simplification", "high", "z"],
    ["simplification", "medium", "B"],
    ["simplification", "medium", "a"],
    ["roundaboutness", "low", "a"],
    ["elegance", "high", "a"],
  ] as const;
  const all = expected.map(([kind, confidence, pointer]) => ({
    kind,
    confidence,
    pointer,
    title: "",
    theme: "",
    evidence: [],
  }));
  assert.deepEqual(rank(all.toReversed()), all);
});

Deno.test("a report holds the top five and counts the rest", async () => {
  await fc.assert(
    fc.property(shuffled, ([all]) => {
      const ranked = rank(merge(all));
      const { opportunities, omitted_count } = reportOf(ranked);
      assert.deepEqual(opportunities.map(({ pointer }) => pointer), ranked.slice(0, 5).map(({ pointer }) => pointer));
      assert.equal(omitted_count, Math.max(0, ranked.length - 5));
    }),
    SEEDED,
  );
});
