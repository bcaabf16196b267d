import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { FileFacts } from "../types.ts";
import { packFacts } from "./pack.ts";
import { SHAPES } from "./shapes.ts";
import { unpackFacts } from "./unpack.ts";

const EMPTY = { definitions: [], imports: [], exports: [], locals: [], functions: [], calls: [], mentions: [] };
/** The codec takes any data. The doc goes into the outline and the summary, and the mentions into the body. */
const factsOf = (value: unknown) =>
  ({
    secrets: [],
    injections: [],
    problems: [{ reason: "é" }],
    code: { ...EMPTY, doc: value, mentions: [value] },
  }) as FileFacts;
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

const SAMPLES = SHAPES.map((make) => make(() => undefined));
const { value: anyCode } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 5 },
    fc.oneof(
      fc.string({ unit: "binary" }),
      fc.integer(),
      fc.double({ noNaN: true }),
      fc.constantFrom(null, true, false),
    ),
    fc.array(tie("value"), { maxLength: 4 }),
    tie("shaped"),
    fc.dictionary(fc.constantFrom("is", "name", "line", "rare"), fc.constantFrom("name", 1)),
  ),
  shaped: fc.constantFrom(...SAMPLES).chain(({ is, ...keys }) =>
    fc.record(Object.fromEntries(Object.keys(keys).map((key) => [key, tie("value")])), { requiredKeys: [] })
      .map((values) => ({ is, ...values }))
  ),
}));

Deno.test("any facts come back as they were packed", async () => {
  await fc.assert(
    fc.property(anyCode, (value) => {
      const facts = factsOf({ value });
      assert.deepEqual(plain(unpackFacts(packFacts(facts))), plain(facts));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("long lists and half a surrogate pair come back too, from the middle of a buffer", () => {
  const facts = factsOf({ lines: Array.from({ length: 50_000 }, (_, index) => index * 9973), half: "\ud83c" });
  assert.deepEqual(plain(unpackFacts(Uint8Array.from([7, ...packFacts(facts)]).subarray(1))), facts);
});

Deno.test("the guard sees every string, in the code and beside it", () => {
  const facts = unpackFacts(
    packFacts(factsOf({ is: "text", value: "é" }), { any: (text) => text.replace("é", "x") }),
  );
  assert.deepEqual(plain(facts), { ...factsOf({ is: "text", value: "x" }), problems: [{ reason: "x" }] });
});

Deno.test("files share no expression, since the linker knows one by its identity", () => {
  const packed = packFacts(factsOf({ is: "call", index: 0 }));
  const [first, second] = [packed, packed].map((bytes) => unpackFacts(bytes).code!.mentions[0]);
  assert.deepEqual(first, second);
  assert.notEqual(first, second);
});
