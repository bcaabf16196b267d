import assert from "node:assert/strict";
import { jsonFile } from "../../../tests/support/harvest.ts";
import { parseCandidates, parseManifest } from "./input.ts";

const LANE = { id: "a-1", docs: [{ path: "a.md" }] };
const MANIFEST = { schema_version: "1", commit_sha: null, lanes: [LANE] };
const CANDIDATE = { title: "T", kind: "elegance", pointer: "a.ts", evidence: "a\nb", confidence: "low" };

const FAULTS: [typeof parseManifest | typeof parseCandidates, unknown, RegExp][] = [
  [parseManifest, { ...MANIFEST, schema_version: 1 }, /:\d+: schema_version: expected "1"/],
  [parseManifest, { ...MANIFEST, lanes: [{ id: "a", docs: [{}] }] }, /: lanes\[0\]\.docs\[0\]\.path: missing/],
  [parseManifest, { ...MANIFEST, lanes: [LANE, LANE] }, /: lanes\[1\]\.id: "a-1" is a duplicate/],
  [parseManifest, [], /: the document: expected object/],
  [parseCandidates, [{ ...CANDIDATE, kind: "style" }], /: \[0\]\.kind:/],
  [parseCandidates, { opportunities: [{ ...CANDIDATE, evidence: " " }] }, /: opportunities\[0\]\.evidence:/],
  [parseCandidates, [{ ...CANDIDATE, score: 1 }], /: \[0\]\.score: unknown key/],
  [parseCandidates, null, /: the document: expected a list of candidates/],
  [parseCandidates, {}, /: candidates: missing/],
];

for (const [parse, data, message] of FAULTS) {
  Deno.test(`${parse.name}() names the field ${message.source}`, () => {
    assert.throws(() => parse(jsonFile(data)), { name: "InputError", message });
  });
}

Deno.test("parseCandidates() reads a file as people save it", () => {
  const typed = { candidates: [{ ...CANDIDATE, kind: "Elegance ", evidence: ["a", "b"] }] };
  const content = new TextEncoder().encode(`\ufeff${JSON.stringify(typed, null, 2).replaceAll("\n", "\r\n")}`);
  assert.deepEqual(parseCandidates({ label: "c.json", content }), [CANDIDATE]);
});

Deno.test("parseCandidates() reads a fenced answer, and names the line where JSON breaks", () => {
  const parse = (text: string) => parseCandidates({ label: "c.json", content: new TextEncoder().encode(text) });
  assert.deepEqual(parse(`\`\`\`json\n// Found today\n[${JSON.stringify(CANDIDATE)},]\n\`\`\`\n`), [CANDIDATE]);
  assert.throws(() => parse("[\n{ title }\n]"), /c\.json:2: invalid JSON/);
  assert.throws(() => parse(""), /c\.json: the file is empty/);
});
