import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { awkwardText } from "../../tests/support/knowledge_base.ts";
import { code, joined, type Markdown, md, plainText } from "./markup.ts";

/** Asserts that a CommonMark parser sees one paragraph, which holds only `text`. */
function check(markdown: Markdown, text: string): void {
  const written = markdown.parts.join("");
  assert.doesNotMatch(written, /cite:|\.ts:\d|\.ts L\d/);
  const seen = fromMarkdown(written).children.map((block) =>
    block.type === "paragraph"
      ? block.children.map((node) => node.type === "text" || node.type === "inlineCode" ? node.value : node.type)
      : block.type
  );
  assert.deepEqual(seen, text === "" ? [] : [[text]], written);
}

Deno.test("md() keeps any inserted string as text", async () => {
  await fc.assert(fc.property(awkwardText, (text) => check(md`${text}`, plainText(text))), { seed: 1, numRuns: 1000 });
});

Deno.test("code() keeps any string as text", async () => {
  await fc.assert(fc.property(awkwardText, (text) => check(code(text), plainText(text))), { seed: 2, numRuns: 1000 });
});

Deno.test("joined() escapes its items, but not its separator", () => {
  assert.equal(joined(["*a*", code("snake_case"), 3], " | ").parts.join(""), "\\*a\\* | `snake_case` | 3");
});

Deno.test("plainText() leaves no space where an invisible character was, and no secret", () => {
  assert.equal(plainText("\u200b # a \u202e\n b"), "# a b");
  assert.equal(plainText(`postgres://me:${"s3cr3t".repeat(2)}@db/app`), "postgres://me:[REDACTED]@db/app");
});
