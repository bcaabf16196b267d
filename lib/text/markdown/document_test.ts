import assert from "node:assert/strict";
import { parseDocument } from "./document.ts";
import { asMarkdown } from "./other_markup.ts";
import { paragraphsOf } from "./paragraphs.ts";

const fencesOf = (text: string) =>
  parseDocument(text).fences.map(({ line, language, lines, isClosed }) => [line, language, lines, isClosed]);
const proseOf = (text: string) => parseDocument(text).prose.map(({ line, text }) => `${line} ${text}`);
const paragraphLines = (text: string) =>
  paragraphsOf(text).map(({ start, end, headings, text }) => `${start}-${end} ${headings.join("/")}: ${text}`);

Deno.test("a fence within a longer one is content, for pages and paragraphs alike", () => {
  const text = "````md\n```\ninside\n````\nafter\n";
  assert.deepEqual(fencesOf(text), [[1, "md", ["```", "inside"], true]]);
  assert.deepEqual([proseOf(text), paragraphLines(text)], [["5 after"], ["5-5 : after"]]);
});

Deno.test("a fence is closed by its marker alone, with or without a final newline", () => {
  assert.deepEqual(fencesOf("``` TS{1}\n```"), [[1, "ts", [], true]]);
  for (const end of ["", "\n"]) assert.deepEqual(fencesOf(`~~~\n\na${end}`), [[1, "", ["", "a"], false]]);
  assert.deepEqual([fencesOf("> ```a\n> b\nc\n"), proseOf("> ```a\n> b\nc\n")], [[[1, "a", ["b"], false]], ["3 c"]]);
});

Deno.test("a fence is found after a tag and under an admonition, and knows the line that it follows", () => {
  const text = "<details>\n```a\nb\n```\n</details>\n\n!!! note\n\n    Run:\n\n    ```c\n    # d\n    ```\n```e\n```\n";
  assert.deepEqual(fencesOf(text), [[2, "a", ["b"], true], [11, "c", ["# d"], true], [14, "e", [], true]]);
  assert.deepEqual(parseDocument(text).fences.map(({ follows }) => follows), [1, 9, undefined]);
});

Deno.test("frontmatter, indented code and comments hold no heading", () => {
  const { frontmatter, headings, lineCount } = parseDocument(
    "\n---\n# a\n...\n    # b\n<!--\n# c\n-->\nD\n=\n## E ##\n",
  );
  assert.deepEqual([frontmatter, lineCount], [{ line: 2, lines: ["# a"], isClosed: true }, 11]);
  assert.deepEqual(headings, [{ line: 9, depth: 1, text: "D" }, { line: 11, depth: 2, text: "E" }]);
});

Deno.test("paragraphs lose the markers of lists and quotes, and leave out tables and comments", () => {
  const text = "# A\n\n> one\n> two\n\n## B\n\n- [x] three <!-- no -->\n\n    four\n\na | b\n--|--\nc | d\n";
  assert.deepEqual(paragraphLines(text), ["3-4 A: one two", "8-8 A/B: three", "10-10 A/B: four"]);
});

Deno.test("the underlines of reStructuredText make headings, and no fence", () => {
  const text = "=====\nBoxes\n=====\n\nLids\n~~~~\none\n\nHinges\n~~~~~~\n\n.. note:: no\n\ntwo\n";
  assert.deepEqual(paragraphLines(asMarkdown("a.rst", text)), ["7-7 Boxes/Lids: one", "14-14 Boxes/Hinges: two"]);
  assert.equal(asMarkdown("a.md", text), text);
});

Deno.test("a page built to exhaust its reader keeps all its lines", () => {
  for (const unit of ["> ", "- ", "    ", "[", "<!--", "| a "]) {
    assert.equal(proseOf(`${unit.repeat(20_000)}a\n\nlast\n`).at(-1), "3 last");
  }
});
