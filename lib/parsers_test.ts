/** Seeded properties of the small parsers: what was written is read back, and no text makes one fail by surprise. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { awkwardText } from "../tests/support/knowledge_base.ts";
import { joinSections, splitSections } from "./base/sections.ts";
import { linesOf } from "./base/text.ts";
import { readHtml } from "./features/dossier/sources/online/html.ts";
import { parseRobots } from "./features/dossier/sources/online/robots.ts";
import { validateManifests } from "./features/kb/stages/validate.ts";
import { readTask } from "./features/query/locate/task.ts";
import { readDocument } from "./features/reconcile/reading/document.ts";
import { parseVersions } from "./features/reconcile/versions.ts";
import { parseGitConfig } from "./git/config.ts";
import { parseMailmap } from "./git/mailmap.ts";
import { applyDelta } from "./git/pack.ts";
import { fetchPack } from "./git/upload_pack.ts";
import { decodeText } from "./text/decode.ts";
import { parseDocument } from "./text/markdown/document.ts";

const blank = fc.constantFrom("", " ", "\t ");
const word = fc.stringMatching(/^[a-zé]{1,6}$/);
const noise = (...pieces: string[]) =>
  fc.array(fc.oneof(awkwardText, fc.constantFrom("\n", ...pieces)), { maxLength: 12 }).map((parts) => parts.join(""));

function check<T>(name: string, input: fc.Arbitrary<T>, holds: (input: T) => void): void {
  Deno.test(name, () => fc.assert(fc.property(input, holds), { seed: 1, numRuns: 200 }));
}

check(
  "decodeText() reads any text the same in each encoding and with CRLF",
  fc.string({ unit: "grapheme" }),
  (line) => {
    const text = `a${line}\n${line}`, saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    const utf16 = () => Buffer.from(saved, "utf16le");
    for (const bytes of [Buffer.from(saved), utf16(), utf16().swap16()]) assert.equal(decodeText(bytes), text);
  },
);

check(
  "parseGitConfig() takes the last setting, whatever stands before it",
  fc.tuple(noise("[core]", "ignorecase"), blank, fc.boolean()),
  ([before, gap, value]) =>
    assert.equal(parseGitConfig(`${before}\n[core]\n${gap}ignoreCase${gap}=${gap}${value}${gap}`).ignoreCase, value),
);

check(
  "parseMailmap() maps by the last line, whatever stands before it",
  fc.tuple(noise("<a@b>"), blank, word, word),
  ([before, gap, name, user]) => {
    const email = `${user}@new`;
    const map = parseMailmap(`${before}\n${gap}${name}${gap}<${email}>${gap}<${user}@old>`);
    assert.deepEqual(map({ name: "Other", email: `${user}@OLD` }), { name, email });
  },
);

check(
  "parseRobots() obeys the group for plumb, whatever stands before it",
  fc.tuple(noise("User-agent: *\n", "Allow: /*", "Disallow: /"), blank, word),
  ([before, gap, name]) => {
    const robots = parseRobots(`${before}\nUser-Agent${gap}:${gap}plumb\n${gap}Disallow:${gap}/x/${name}${gap}\n`);
    assert.deepEqual([`/x/${name}/a`, "/y"].map((path) => robots.allows(encodeURI(path))), [false, true]);
  },
);

check("readHtml() gives no script as text", noise("<p>", "</div>", "<a href='x'>", "<h1>", "<svg/>"), (after) => {
  assert.doesNotMatch(JSON.stringify(readHtml(`<p>a<script>hidden()</script>${after}`)), /hidden\(/);
});

check(
  "applyDelta() copies and inserts as told",
  fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 60 }), fc.uint8Array({ minLength: 1, maxLength: 60 }), fc.nat()),
  ([base, added, seed]) => {
    const offset = seed % base.length, expected = [...base.subarray(offset), ...added];
    const copy = [0x91, offset, base.length - offset];
    const delta = Uint8Array.from([base.length, expected.length, ...copy, added.length, ...added]);
    assert.deepEqual([...applyDelta(base, delta)], expected);
    assert.throws(() => applyDelta(base, delta.subarray(0, seed % delta.length)), RangeError);
  },
);

check("parseDocument() gives no line of a page twice, nor one outside it", noise("```yaml\n", "# ", "> "), (text) => {
  const { prose, fences, lineCount } = parseDocument(text);
  const fenced = fences.flatMap(({ line, lines }) => lines.map((_, i) => line + i + 1));
  const lines = [...prose.map(({ line }) => line), ...fenced];
  assert.equal(new Set(lines).size, lines.length);
  assert.ok(lines.every((line) => line >= 1 && line <= lineCount));
});

check("validateManifests() faults any other text, at a line of it", noise("manifest:\n", "  status: "), (text) => {
  const { faults } = validateManifests(text);
  assert.ok(faults.length > 0);
  assert.ok(faults.every(({ line }) => line >= 1 && line <= linesOf(text.replaceAll("\r", "\n")).length + 1));
});

check("readDocument() keeps each passage as long as its source", noise("## ", "- ", "| a |\n|-|\n", "`a`"), (text) => {
  for (const { start, end, text: shown, prose } of readDocument(`a\n${text}`).passages) {
    assert.deepEqual([shown.length, prose.length], [end - start, end - start]);
  }
});

check(
  "parseVersions() reads the parts of a version behind any operator",
  fc.tuple(fc.constantFrom("", "^", "~", ">=", "==", "v"), fc.array(fc.nat(99), { minLength: 1, maxLength: 3 })),
  ([operator, parts]) => assert.deepEqual(parseVersions(operator + parts.join("."))[0].parts.map(Number), parts),
);

check("splitSections() gives back what was joined", fc.array(fc.uint8Array()), (sections) => {
  assert.deepEqual(splitSections(joinSections(sections)), sections);
});

check("readTask() finds the path of a stack trace, whatever stands around it", fc.tuple(noise("fix(a): "), word), (
  [around, name],
) => {
  const path = `src/${name.replaceAll("é", "e")}.ts`;
  assert.ok(readTask(`${around}\n at (./${path}:3:1) ${around}`).frames.some((frame) => frame.path === `./${path}`));
});

Deno.test("fetchPack() joins a pack however it is cut into packets, and refuses half a packet", async () => {
  const packet = (data: string) => (data.length + 4).toString(16).padStart(4, "0") + data;
  const fetched = (answer: string) => {
    const send = ({ url, method }) => {
      const body = Buffer.from(method === "POST" ? answer : packet("fetch=shallow\n"), "latin1");
      return Promise.resolve({ url, status: 200, body });
    };
    return fetchPack(send, "https://example.test/a", "0".repeat(40), 1e6);
  };
  const pieces = fc.array(fc.uint8Array({ minLength: 1 }).map((bytes) => Buffer.from(bytes)), { minLength: 1 });
  const holds = fc.asyncProperty(pieces, async (pieces) => {
    const bands = pieces.map((piece) => `${packet("\x02Counting")}0001${packet(`\x01${piece.toString("latin1")}`)}`);
    const answer = packet("packfile\n") + bands.join("");
    assert.deepEqual(await fetched(`${answer}0000`), Buffer.concat(pieces));
    await assert.rejects(fetched(answer.slice(0, -1)), { name: "RemoteError" });
  });
  await fc.assert(holds, { seed: 1, numRuns: 100 });
});
