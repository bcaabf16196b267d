import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { decodeDeclared, decodeText, decodeVerbatim, encodeLike, encodingProblem } from "./decode.ts";

Deno.test("a stray byte spoils only itself, and its line is named", () => {
  const bytes = Buffer.concat([Buffer.from("größe\r\ncaf"), Buffer.from([0xe9]), Buffer.from("\r文")]);
  assert.equal(decodeText(bytes), "größe\ncaf\uFFFD\n文");
  assert.deepEqual(encodingProblem(bytes), { line: 2, reason: "not valid UTF-8" });
  assert.deepEqual(encodingProblem(Uint8Array.of(0xff, 0xfe, 0x61)), { line: 1, reason: "not valid UTF-16LE" });
});

Deno.test("a replacement character that was written as one is no problem", () => {
  assert.equal(encodingProblem(Buffer.from("a\uFFFD\r\n")), undefined);
});

Deno.test("a file has no encoding problem just when its bytes survive a rewrite", () => {
  const marks = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  fc.assert(
    fc.property(marks, fc.uint8Array(), (mark, rest) => {
      const bytes = Uint8Array.from([...mark, ...rest]);
      assert.equal(Buffer.compare(encodeLike(bytes, decodeVerbatim(bytes)), bytes) === 0, !encodingProblem(bytes));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a declared charset counts, unless it is unknown or a byte order mark says otherwise", () => {
  assert.equal(decodeDeclared(Uint8Array.of(0x95, 0xb6), "Shift_JIS"), "文");
  assert.equal(decodeDeclared(Buffer.from("\uFEFFé"), "latin1"), "é");
  for (const charset of [undefined, "nonsense", "iso-2022-kr"]) {
    assert.equal(decodeDeclared(Buffer.from("é"), charset), "é");
  }
});
