/** A knowledge base depends on the files alone: not on the order in which they come, the clock or the checkout. */

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Checkout } from "../tests/support/checkout.ts";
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

function deepFrozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  Object.values(Object.freeze(value)).forEach(deepFrozen);
  return value;
}

Deno.test("nothing changes the facts, whose parts many files share", async () => {
  const { repository, options, ports } = new Checkout(Object.fromEntries(FILES));
  const { facts } = await analyse(repository, options, ports);
  const cache = { get: ({ file }) => deepFrozen(facts.get(file.path)) };
  const { pages, runs } = buildPages(await analyse(repository, options, { ...ports, cache }), {});
  assert.deepEqual(runs.flatMap(({ failures }) => failures), []);
  assert.ok(pages.length > 20);
});
