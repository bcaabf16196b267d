/** A knowledge base depends on the files alone: not on the order in which they come, the clock or the checkout. */

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Checkout } from "../tests/support/checkout.ts";
import { codebaseOf } from "../tests/support/codebase.ts";
import { buildPages } from "./features/kb/pages/mod.ts";

/** Namesakes, ties and names that sort differently by locale, by UTF-16 unit and by code point. */
const NAMES = ["a", "B", "é", "_c", "\uFF21", "\u{1D400}"];
const FILES = [
  ["package.json", `{ "name": "shop", "main": "src/app.ts", "dependencies": { "express": "5.0.0" } }`],
  ["src/app.ts", NAMES.map((name, i) => `import { open as open${i} } from "./${name}/box";\nopen${i}();\n`).join("")],
  ...NAMES.flatMap((name) => [
    [`src/${name}/box.ts`, `import express from "express";\nexport function open() {}\nexpress().get("/box", open);\n`],
    [`src/${name}/lid.py`, `import os\nclass Jam(Exception): pass\ndef lift():\n    raise Jam(os.environ["LID"])\n`],
    [`src/${name}/seal.go`, "package seal\n\ntype Seal interface{ Break() }\n\nfunc Make() { Make() }\n"],
  ]),
];

/** `turns` says for how many turns of the event loop each parse is held back. */
async function pagesOf(files: string[][], turns: number[], folderName: string) {
  const checkout = new Checkout(Object.fromEntries(files));
  checkout.repository.folderName = folderName;
  checkout.clock.milliseconds += turns.length * 1e9;
  checkout.onParse = async () => {
    for (let left = turns.pop() ?? 0; left > 0; left--) await new Promise((resolve) => setTimeout(resolve));
  };
  const { pages } = await checkout.dissect();
  return Object.fromEntries(pages.written.map((path) => [path, checkout.output.text(path)]));
}

Deno.test("pages are the same however files are listed and parsed, at any time and in any folder", async () => {
  const expected = await pagesOf(FILES, [], "sample");
  assert.ok(Object.keys(expected).length > 20);
  const whole = { minLength: FILES.length, maxLength: FILES.length };
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(FILES, whole), fc.array(fc.nat(9), whole), async (files, turns) => {
      assert.deepEqual(await pagesOf(files, turns, "elsewhere"), expected);
    }),
    { seed: 1, numRuns: 3, endOnFailure: true },
  );
});

Deno.test("nothing changes the empty list, which the facts of all files share", async () => {
  const checkout = new Checkout(Object.fromEntries(FILES));
  const { codeOf } = await checkout.workspace().codebase(checkout.repository, checkout.options);
  const shared = Object.freeze(codeOf("src/app.ts").exports);
  assert.equal(codeOf("src/a/seal.go").imports, shared);
  const { pages, runs } = buildPages(await codebaseOf(Object.fromEntries(FILES)), {});
  assert.deepEqual(runs.flatMap(({ failures }) => failures), []);
  assert.ok(pages.length > 20);
});

Deno.test("nothing changes the outlines, which a warm workspace keeps from one update to the next", async () => {
  const checkout = new Checkout(Object.fromEntries(FILES));
  const workspace = checkout.workspace({ staysWarm: true });
  const pagesNow = async () => buildPages(await workspace.codebase(checkout.repository, checkout.options), {}).pages;
  const first = JSON.stringify(await pagesNow());
  checkout.files.write("src/new.ts", "export const a = 1;\n");
  await pagesNow();
  checkout.files.remove("src/new.ts");
  assert.equal(JSON.stringify(await pagesNow()), first);
  assert.deepEqual(checkout.updates.at(-1)!.read, ["src/new.ts"]);
});
