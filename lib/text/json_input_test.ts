import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import * as z from "zod";
import { awkwardText } from "../../tests/support/knowledge_base.ts";
import { InputError } from "../base/errors.ts";
import { readJsonInput } from "./json_input.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const read = (content: Uint8Array, schema = z.unknown()) => readJsonInput({ label: "a.json", content }, schema);
const WAYS_TO_SAVE = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  (text: string) => Buffer.from(text.replaceAll("\n", "\r")),
  (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
];
const save = fc.constantFrom(...WAYS_TO_SAVE);

Deno.test("any value is read back, with comments and trailing commas and however it was saved", async () => {
  const value = fc.jsonValue({ stringUnit: "grapheme" }), comment = fc.constantFrom("", " // é", " /* \n */");
  const holds = fc.property(value, comment, save, (value, comment, save) => {
    const text = JSON.stringify(value, null, 1).replace(/\n(?= *[\]}])/g, ",\n").replaceAll("\n", `${comment}\n`);
    assert.equal(JSON.stringify(read(save(text))), JSON.stringify(value));
  });
  await fc.assert(holds, SEEDED);
});

Deno.test("a wrong value or a repeated key is refused at its own line", async () => {
  const schema = z.record(z.string(), z.number());
  const holds = fc.property(fc.nat(9), fc.nat(9), fc.boolean(), save, (before, after, repeats, save) => {
    const rows = (name: string, length: number) => Array.from({ length }, (_, i) => `"${name}${i}": 1,\n`).join("");
    const text = `{"a": 1,\n${rows("b", before)}${repeats ? '"a": 2' : '"x": ""'},\n${rows("c", after)}}`;
    const message = new RegExp(`^a.json:${before + 2}: ${repeats ? "a: duplicate key" : "x: expected number"}`);
    assert.throws(() => read(save(text), schema), { name: "InputError", message });
  });
  await fc.assert(holds, SEEDED);
});

Deno.test("a damaged file is read as JSON.parse reads it, or refused at one of its lines", async () => {
  const sample = '{\n"a": [1, -2.5e3, true, null],\n"b": {"c": "d\\n\\u00e9"}\n}\n';
  const inserted = fc.oneof(awkwardText, fc.constantFrom(...'{}[]",:\\/*0', "[".repeat(50_000)));
  const holds = fc.property(fc.nat(sample.length), fc.nat(4), inserted, (at, cut, inserted) => {
    const text = sample.slice(0, at) + inserted + sample.slice(at + cut);
    let expected: string | undefined;
    try {
      expected = JSON.stringify(JSON.parse(text));
    } catch { /* The reader takes more than JSON does. */ }
    try {
      const found = JSON.stringify(read(Buffer.from(text)));
      assert.equal(found, expected ?? found);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [, line = "1"] = /^a\.json:(?:(\d+):)? /.exec(error.message)!;
      assert.equal(expected, undefined);
      assert.ok(Number(line) >= 1 && Number(line) <= text.split(/[\r\n]/).length, error.message);
    }
  });
  await fc.assert(holds, SEEDED);
});
