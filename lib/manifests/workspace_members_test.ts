import assert from "node:assert/strict";
import { memberTest } from "./workspace_members.ts";

const LONG_NAME = "a".repeat(200);

function check(members: string[], expected: string): void {
  assert.equal(["p/a", "p/b", "p/c", "p/c/d", "[q]", LONG_NAME].filter(memberTest(members)).join(" "), expected);
}

Deno.test("members are folders or globs, and a leading ! excludes", () => {
  check(["./p/a/", "[q]", "."], "p/a [q]");
  check(["p/**", "!**/c"], "p/a p/b p/c/d");
  check(["p/{a,c/*}"], "p/a p/c/d");
});

Deno.test("members may be extended globs", () => {
  check(["p/@(a|b)"], "p/a p/b");
  check(["p/!(a|b)"], "p/c");
  check(["p/!(a)"], "p/b p/c");
});

Deno.test("members may have any number of wildcards", () => {
  check([`${"*a".repeat(7)}*b`, `${"{a,a}".repeat(40)}b`], "");
  check(["*a".repeat(30)], LONG_NAME);
});
