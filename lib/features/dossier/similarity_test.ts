import assert from "node:assert/strict";
import { isSameName, vectorOf } from "./similarity.ts";

function check(expected: boolean, ...pairs: [string, string][]): void {
  for (const [a, b] of pairs) assert.equal(isSameName(vectorOf(a), vectorOf(b)), expected, `${a} / ${b}`);
}

Deno.test("isSameName() sees through case, accents, punctuation and order", () =>
  check(true, ["José García", "jose garcia"], ["Byron, Ada", "Ada Byron"], ["rate-limiting", "Rate limiting"], [
    "content security policy header",
    "content security policy headers",
  ]));

Deno.test("isSameName() keeps different names apart", () =>
  check(false, ["Jon Smith", "Joan Smith"], ["C++", "C#"], ["ハン", "パン"], ["😀", "🙂"], [
    "hypertext transfer protocol over transport layer security 2",
    "hypertext transfer protocol over transport layer security 3",
  ]));
