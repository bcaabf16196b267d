import assert from "node:assert/strict";
import * as fc from "fast-check";
import picomatch from "picomatch";
import { literalGlob } from "../paths.ts";
import { expandBraces } from "./braces.ts";
import { globMatcher, patternFinder, segmentsOf } from "./mod.ts";

function matched(pattern: string, paths: string): string {
  return paths.split(" ").filter(globMatcher([pattern])).join(" ");
}

Deno.test("wildcards, classes and braces match within a name, and ** across folders", () => {
  assert.equal(matched("*.[ch]", "a.c .h a.o d/a.c"), "a.c .h");
  assert.equal(matched("v[!0-8]?", "v9x v1x v9 va😀"), "v9x va😀");
  assert.equal(matched("{a,b{1,2}}/**/x", "a/x b1/p/q/x b/x b2/xx"), "a/x b1/p/q/x");
  assert.equal(matched("a/**", "a a/b ab"), "a a/b");
  assert.equal(matched("a/*/**", "a a/b a/b/c"), "a/b/c");
  assert.equal(matched("{a/b,c}/v{1..3}{,x}", "a/b/v2 c/v3x c/v4 a/v1"), "a/b/v2 c/v3x");
  assert.equal(matched("a/[^/]*", "a/b a/b/c"), "a/b");
  assert.equal(matched("[][:digit:]-]", "] 7 - d"), "] 7 -");
});

Deno.test("a name with brackets, braces or regular expression syntax matches itself", () => {
  assert.equal(matched("app/[id]/*.ts", "app/[id]/a.ts app/x/a.ts"), "app/[id]/a.ts");
  assert.equal(matched("[id].*", "[id].ts x.ts"), "[id].ts");
  for (const name of ["[[...slug]]", "(site)", "{{name}}", "{a,b}", "{", "c++", "a|b", "[z-a]", "[", "[!]", "$^"]) {
    assert.equal(matched(`p/${name}`, `p/${name} p/other`), `p/${name}`);
  }
});

Deno.test("an accent matches whether or not it is composed", () => {
  const both = `${"é".normalize("NFC")} ${"é".normalize("NFD")}`;
  for (const pattern of [...both.split(" "), "?"]) assert.equal(matched(pattern, both), both);
});

Deno.test("the first pattern that matches is the answer", () => {
  const find = patternFinder(["a/b", "**/*.ts", "a/*"].map((pattern) => [segmentsOf(pattern)]));
  assert.deepEqual(["a/b", "a/c.ts", "a/c", "c"].map(find), [0, 1, 2, undefined]);
});

Deno.test("globs match what picomatch matches", async () => {
  const name = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 4 });
  const path = (segment: fc.Arbitrary<string>) =>
    fc.array(segment, { minLength: 1, maxLength: 4 }).map((it) => it.join("/"));
  const glob = path(
    fc.oneof(fc.constant("**"), name("a", "b", "*", "?", "[ab]", "[^a]", "{a,bc}").filter((it) => !it.includes("**"))),
  )
    .filter((it) => !it.endsWith("**"));
  await fc.assert(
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

Deno.test("an escaped path matches itself and no other", async () => {
  const name = fc.string({ unit: fc.constantFrom(...'a1.,-^\\*?[]{}()!+@|" 😀'), minLength: 1, maxLength: 5 });
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const holds = fc.property(path, fc.array(path), (own, others) => {
    assert.deepEqual([...new Set([own, ...others])].filter(globMatcher([literalGlob(own)])), [own]);
  });
  await fc.assert(holds, { seed: 11, numRuns: 1000 });
});

Deno.test("braces are written out in order, however they nest", async () => {
  const { glob } = fc.letrec<{ glob: [string, string[]]; part: [string, string[]] }>((tie) => ({
    glob: fc.array(tie("part"), { maxLength: 2 }).map((parts) => [
      parts.map(([text]) => text).join(""),
      parts.reduce((heads, [, tails]) => heads.flatMap((head) => tails.map((tail) => head + tail)), [""]),
    ]),
    part: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("a", "/", "\\,", "\\{", "\\}", "{b}").map((text) => [text, [text]]),
      fc.tuple(tie("glob"), tie("glob")).map(([a, b]) => [`{${a[0]},${b[0]}}`, [...a[1], ...b[1]]]),
    ),
  }));
  await fc.assert(fc.property(glob, ([text, globs]) => assert.deepEqual(expandBraces(text), globs)), {
    seed: 11,
    numRuns: 500,
  });
});

Deno.test("a long list in braces is written out, and braces that multiply without end are text", () => {
  assert.equal(expandBraces(`src/{${Array.from({ length: 5000 }, (_, i) => i)}}.ts`)?.length, 5000);
  for (const glob of ["{a,a}".repeat(40), "{,}".repeat(40), "{a,".repeat(5000) + "}".repeat(5000)]) {
    assert.equal(expandBraces(glob), undefined);
    assert.equal(matched(glob, `a ${glob}`), glob);
  }
});

Deno.test("patterns that would make a regular expression backtrack for years get their answer", () => {
  const name = "a".repeat(255), deep = Array(20).fill(name).join("/");
  assert.equal(matched(`${"*a".repeat(100)}*b`, name), "");
  assert.equal(matched(`${"*?".repeat(100)}b`, `${name}b`), `${name}b`);
  assert.equal(matched(`${"**/a*/".repeat(15)}b`, deep), "");
  for (const unit of ["[", "[[:", "{", "\\", "?", "**/", "[a"]) {
    assert.equal(matched(`${unit.repeat(50_000)}b`, deep), "");
  }
});
