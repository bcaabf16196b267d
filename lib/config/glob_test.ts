import assert from "node:assert/strict";
import * as fc from "fast-check";
import picomatch from "picomatch";
import { patternFinder } from "./glob.ts";
import { globsOf } from "./patterns.ts";

function matched(pattern: string, paths: string): string {
  const find = patternFinder([globsOf(pattern, false)]);
  return paths.split(" ").filter((path) => find(path) === 0).join(" ");
}

Deno.test("wildcards, classes and braces match within a name, and ** across folders", () => {
  assert.equal(matched("*.[ch]", "a.c .h a.o d/a.c"), "a.c .h");
  assert.equal(matched("v[!0-8]?", "v9x v1x v9 va😀"), "v9x va😀");
  assert.equal(matched("{a,b{1,2}}/**/x", "a/x b1/p/q/x b/x b2/xx"), "a/x b1/p/q/x");
  assert.equal(matched("a/**", "a a/b ab"), "a a/b");
});

Deno.test("a name with brackets, braces or regular expression syntax matches itself", () => {
  assert.equal(matched("app/[id]/*.ts", "app/[id]/a.ts app/x/a.ts"), "app/[id]/a.ts");
  for (const name of ["[[...slug]]", "(site)", "{{name}}", "c++", "a|b", "[z-a]", "[", "[!]", "$^"]) {
    assert.equal(matched(`p/${name}`, `p/${name} p/other`), `p/${name}`);
  }
});

Deno.test("an accent matches whether or not it is composed", () => {
  const both = `${"é".normalize("NFC")} ${"é".normalize("NFD")}`;
  for (const pattern of [...both.split(" "), "?"]) assert.equal(matched(pattern, both), both);
});

Deno.test("the first pattern that matches is the answer", () => {
  const find = patternFinder(["a/b", "*.ts", "a/*"].map((pattern) => globsOf(pattern, true)));
  assert.deepEqual(["a/b", "a/c.ts", "a/c", "c"].map(find), [0, 1, 2, undefined]);
});

Deno.test("globs match what picomatch matches", () => {
  const name = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 4 });
  const path = (segment: fc.Arbitrary<string>) =>
    fc.array(segment, { minLength: 1, maxLength: 4 }).map((it) => it.join("/"));
  const glob = path(fc.oneof(fc.constant("**"), name("a", "b", "*", "?", "[ab]").filter((it) => !it.includes("**"))))
    .filter((it) => !it.endsWith("**"));
  fc.assert(
    fc.property(glob, fc.array(path(name("a", "b", "c"))), (glob, paths) => {
      const expected = picomatch(glob, { dot: true });
      assert.equal(
        matched(glob, paths.join(" ") || "c"),
        (paths.length ? paths : ["c"]).filter((it) => expected(it)).join(" "),
      );
    }),
    { seed: 11, numRuns: 2000 },
  );
});

Deno.test("patterns that would make a regular expression backtrack for years get their answer", () => {
  const name = "a".repeat(255), deep = Array(20).fill(name).join("/");
  assert.equal(matched(`${"*a".repeat(100)}*b`, name), "");
  assert.equal(matched(`${"*?".repeat(100)}b`, `${name}b`), `${name}b`);
  assert.equal(matched(`${"**/a*/".repeat(15)}b`, deep), "");
});
