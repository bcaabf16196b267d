import assert from "node:assert/strict";
import * as fc from "fast-check";
import { claimsOf, dossierOf } from "../../../../tests/support/dossier.ts";
import { awkwardText } from "../../../../tests/support/knowledge_base.ts";
import { type FileContents, memoryRepository } from "../../../../tests/support/memory_folder.ts";

const SHOP = {
  "src/key.ts": "export function turnKey() {}\n",
  "src/box.ts":
    `import { turnKey } from "./key.ts";\nimport "left-pad";\nexport function openBox() {\n  turnKey();\n}\n`,
  "src/app.ts": `import { openBox } from "./box.ts";\nexport function main() {\n  openBox();\n}\n`,
  "src/box.test.ts": `import { openBox } from "./box.ts";\nopenBox();\n`,
  "docs/guide.md":
    "See [it](../src/box.ts#L3).\nCall openBox, says @ada.\nNot lib/src/box.ts.\nhttps://example.com/a.\nThe main idea.\n",
  ".github/CODEOWNERS": "* @all\n/src/box.ts @ada bob@example.com # why\n",
};

async function check(files: FileContents, seed: string, expected: string[]): Promise<void> {
  assert.deepEqual(
    claimsOf(await dossierOf(memoryRepository(files), { seed, sources: ["codebase"] })),
    expected.sort(),
  );
}

Deno.test("a file has its importers, tests, imports, definitions, owners and mentions", () =>
  check(SHOP, "src/box.ts", [
    "src/app.ts imports src/box.ts @ src/app.ts:1",
    "src/box.test.ts tests src/box.ts @ src/box.test.ts:1",
    "src/box.ts imports src/key.ts @ src/box.ts:1",
    "src/box.ts imports left-pad @ src/box.ts:2",
    "src/box.ts defines src/box.ts::openBox @ src/box.ts#L3-L5",
    "ada owns src/box.ts @ .github/CODEOWNERS:2",
    "bob@example.com owns src/box.ts @ .github/CODEOWNERS:2",
    "docs/guide.md mentions src/box.ts @ docs/guide.md:1",
  ]));

Deno.test("a symbol has its file, callers, tests, callees and mentions", () =>
  check({ ...SHOP, ".github/CODEOWNERS": "" }, "openBox", [
    "src/box.ts defines src/box.ts::openBox @ src/box.ts#L3-L5",
    "src/app.ts::main calls src/box.ts::openBox @ src/app.ts:3",
    "src/box.test.ts tests src/box.ts::openBox @ src/box.test.ts:2",
    "src/box.ts::openBox calls src/key.ts::turnKey @ src/box.ts:4",
    "docs/guide.md mentions src/box.ts::openBox @ docs/guide.md:2",
  ]));

Deno.test("a plain word in prose is no mention of a symbol", async () => {
  const dossier = await dossierOf(memoryRepository(SHOP), { seed: "main" });
  assert.deepEqual(dossier.edges.filter(({ kind }) => kind === "mentions"), []);
});

Deno.test("a username has what it owns, and a concept what is named after it in any inflection", async () => {
  await check(SHOP, "ada", [
    "ada owns src/box.ts @ .github/CODEOWNERS:2",
    ".github/CODEOWNERS mentions ada @ .github/CODEOWNERS:2",
    "docs/guide.md mentions ada @ docs/guide.md:2",
  ]);
  await check(SHOP, "turning keys", [
    "src/key.ts::turnKey named-after turning keys @ src/key.ts:1",
    "src/key.ts mentions turning keys @ src/key.ts:1",
    "src/box.ts mentions turning keys @ src/box.ts:1",
  ]);
});

Deno.test("a username has the files that link to its repositories", () =>
  check({ "README.md": "See https://github.com/lin/boxes." }, "lin", [
    "README.md links-to-repository-of lin @ README.md:1",
  ]));

Deno.test("CODEOWNERS is read as GitHub and GitLab read it", async () => {
  const cases: [string, string, string[]][] = [
    ["docs/* @a", "docs/x.txt", ["a"]],
    ["docs/* @a", "docs/deep/x.txt", []],
    ["\ufeff*.txt\t@a\r\n", "docs/deep/x.txt", ["a"]],
    ["# Owners\r* @a\r", "x.txt", ["a"]],
    ["* @a\n/docs/", "docs/x.txt", []],
    ["/app/[id]/ @org/web", "app/[id]/x.txt", ["org/web"]],
    ["my\\ docs/ @a", "my docs/x.txt", ["a"]],
    ["[One] @a\n*.txt\n^[Two][2]\ndocs/ @b", "docs/x.txt", ["a", "b"]],
  ];
  for (const [CODEOWNERS, seed, owners] of cases) {
    const { edges } = await dossierOf(memoryRepository({ CODEOWNERS, [seed]: "x" }), { seed });
    assert.deepEqual(edges.map(({ from }) => from), owners, CODEOWNERS);
  }
});

Deno.test("the last matching line of CODEOWNERS gives an owner, whatever stands before it", async () => {
  const noise = fc.array(fc.oneof(awkwardText, fc.constantFrom("\n", "* @a", "[One]", "**/", "\\", "[", "!", "/")));
  const holds = fc.asyncProperty(noise, fc.constantFrom("*", "docs", "/docs/", "**/x.*"), async (before, pattern) => {
    const files = { CODEOWNERS: `${before.join("").replaceAll("\0", "")}\n${pattern}\t@last # why`, "docs/x.txt": "x" };
    const { edges } = await dossierOf(memoryRepository(files), { seed: "docs/x.txt" });
    assert.ok(edges.some(({ from }) => from === "last"));
  });
  await fc.assert(holds, { seed: 1, numRuns: 40 });
});
