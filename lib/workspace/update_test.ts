/** An edit costs what it touches. These tests count the files that are read and linked. */

import assert from "node:assert/strict";
import { A_WHILE, Checkout } from "../../tests/support/checkout.ts";
import { EDIT_SAMPLES } from "../../tests/support/edit_samples.ts";
import type { FileContents } from "../../tests/support/memory_folder.ts";
import type { UpdateWork } from "./workspace.ts";

type Edit = (text: string) => string;

/** What a new process has to do after one file of `source` is edited; undefined if nothing. */
async function workAfter(source: FileContents, path: string, edit: Edit): Promise<UpdateWork | undefined> {
  const checkout = new Checkout(source);
  const update = () => checkout.workspace().codebase(checkout.repository, checkout.options);
  await update();
  checkout.files.write(path, edit(checkout.files.text(path)));
  checkout.clock.milliseconds += A_WHILE;
  await update();
  return checkout.updates[1];
}

/** Each sample has a function `count` that other files call, with a line of its own that ends in 1. */
const BODY_OF_COUNT = /^[ \t]+(?:return |puts |echo )?1;?$/m;

for (const [name, sample] of EDIT_SAMPLES) {
  const path = Object.keys(sample).find((path) => BODY_OF_COUNT.test(sample[path]))!;

  Deno.test(`an edit to a body in the ${name} sample reads and links one file`, async () => {
    const work = await workAfter(
      sample,
      path,
      (text) => text.replace(BODY_OF_COUNT, `  count${name === "bash" ? "" : "()"};\n$&`),
    );
    assert.deepEqual([work?.read, work?.linked], [[path], [path]]);
  });

  Deno.test(`lines that shift in the ${name} sample link one file`, async () => {
    const work = await workAfter(sample, path, (text) => text.replace("\n", "\n\n\n"));
    assert.deepEqual(work?.linked, [path]);
  });

  Deno.test(`a file of the ${name} sample that is saved as it was links nothing`, async () => {
    assert.equal(await workAfter(sample, path, (text) => text), undefined);
  });
}

/** The sample, a file and a replacement in it, and the other files that are linked. */
const OUTLINE_CHANGES: Record<string, [string, string, string, string, string[]]> = {
  "a new export that nothing names": ["typescript", "src/crate.ts", "export const", "export const a = 1;\n$&", []],
  "another inferred result": ["typescript", "src/crate.ts", "new Crate()", "new Tin()", [
    "src/box.test.ts",
    "src/commands.ts",
    "src/index.ts",
    "src/routes/boxes.ts",
  ]],
  "another result type": ["python", "shop/crate.py", "-> int", "-> Tin", ["shop/__init__.py", "shop/routes.py"]],
  "another fixture": ["python", "tests/conftest.py", "yield Tin()", "yield build()", ["tests/test_box.py"]],
  "another parameter": ["go", "box/box.go", "Count()", "Count(of int)", ["web/routes.go"]],
  "a method that is renamed": ["go", "box/methods.go", "Seal", "Shut", ["box/box.go", "web/routes.go"]],
  "another overload": ["java", "src/main/java/shop/Box.java", "count()", "count(int of)", [
    // An entity names the columns of all that it inherits.
    "src/main/java/shop/Crate.java",
    "src/main/java/shop/web/Boxes.java",
  ]],
  "another extension": ["kotlin", "src/main/kotlin/shop/Crate.kt", "Tin.seal", "Tin.shut", [
    "src/main/kotlin/shop/web/Routes.kt",
  ]],
  "another signature": ["rust", "src/boxes.rs", "-> u8", "-> Tin", ["src/web.rs"]],
};

for (const [change, [name, path, old, replacement, readers]] of Object.entries(OUTLINE_CHANGES)) {
  Deno.test(`${change} in the ${name} sample links only the files that read it`, async () => {
    const work = await workAfter(EDIT_SAMPLES.get(name)!, path, (text) => text.replace(old, replacement));
    assert.deepEqual([work?.read, work?.linked.filter((it) => it !== path)], [[path], readers]);
  });
}

Deno.test("a new version in a manifest, or an edit of prose, links nothing", async () => {
  const source = { ...EDIT_SAMPLES.get("typescript"), "README.md": "A shop of 5.0.0 boxes.\n" };
  for (const path of ["package.json", "README.md"]) {
    const work = await workAfter(source, path, (text) => text.replace("5.0.0", "5.1.0"));
    assert.deepEqual([work?.read, work?.linked], [[path], []]);
  }
});

Deno.test("a change of tsconfig.json links no file of another language", async () => {
  const source = { ...EDIT_SAMPLES.get("typescript"), ...EDIT_SAMPLES.get("go") };
  const work = await workAfter(source, "tsconfig.base.json", (text) => text.replace("src/*", "lib/*"));
  assert.deepEqual(work?.linked, Object.keys(source).filter((path) => path.endsWith(".ts")).sort());
});

/** The sample, a new file with its text, and the other files that are linked. */
const NEW_FILES: Record<string, [string, string, string, string[]]> = {
  "a module that nothing imports": ["typescript", "src/lid.ts", "export const lid = 1;\n", []],
  "a document": ["python", "NOTES.md", "# Notes\n", []],
  "a module that nothing names": ["python", "shop/lid.py", "def lid(): pass\n", []],
  "a package": ["go", "pallet/pallet.go", "package pallet\nfunc Stack() {}\n", []],
  "a file of a package": ["go", "web/pallet.go", "package web\nfunc stack() {}\n", [
    "fill.go",
    "main.go",
    "web/routes.go",
  ]],
};

for (const [what, [name, path, text, seers]] of Object.entries(NEW_FILES)) {
  Deno.test(`${what} that comes to the ${name} sample, and goes, links only the files that see it`, async () => {
    const checkout = new Checkout(EDIT_SAMPLES.get(name)!);
    const update = () => checkout.workspace().codebase(checkout.repository, checkout.options);
    await update();
    checkout.files.write(path, text);
    await update();
    checkout.files.remove(path);
    await update();
    const linked = checkout.updates.slice(1).map((work) => work.linked.filter((it) => it !== path));
    assert.deepEqual(linked, [seers, seers]);
  });
}

Deno.test("routes are not traced again after an edit to the body of a function that a handler calls", async () => {
  const source = {
    "web/app.ts": `import express from "express";
import { count } from "../lib/count.ts";
express().get("/boxes", (request) => count(request));\n`,
    "lib/count.ts": "export function count(of: unknown): number {\n  return 1;\n}\n",
  };
  assert.ok(!(await workAfter(source, "lib/count.ts", (text) => text.replace("1", "2")))!.analysed.includes("routes"));
  assert.ok((await workAfter(source, "web/app.ts", (text) => text.replace("box", "tin")))!.analysed.includes("routes"));
});
