import assert from "node:assert/strict";
import { LONGEST_ANSWER, pageOf } from "./pages.ts";

const LINES = ["a", "b", "c"].map((letter) => letter.repeat(15_000));

Deno.test("a short answer is one page, with nothing added", () => {
  assert.deepEqual([pageOf(["a", "b"], 1), pageOf([], 1)], ["a\nb", ""]);
  assert.equal(pageOf(["a"], 2), "There is no page 2: this answer has 1 page.");
});

Deno.test("a long answer is split between lines", () => {
  assert.equal(pageOf(LINES, 1), `${LINES[0]}\n${LINES[1]}\nPage 1 of 2; for more, ask the same with page: 2`);
  assert.equal(pageOf(LINES, 2), `${LINES[2]}\nPage 2 of 2`);
});

Deno.test("what cannot be paged is cut, and says so", () => {
  assert.equal(pageOf(LINES), `${LINES[0]}\n${LINES[1]}\n… 1 more line, left out for length`);
  const page = pageOf(["a".repeat(LONGEST_ANSWER * 2), "b"], 1);
  assert.ok(page.length <= LONGEST_ANSWER);
  assert.match(page, /a…\nPage 1 of 2/);
});
