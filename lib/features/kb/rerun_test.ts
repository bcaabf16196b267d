import assert from "node:assert/strict";
import * as fc from "fast-check";
import { A_WHILE, Checkout } from "../../../tests/support/checkout.ts";
import { awkwardText, handWrittenPage } from "../../../tests/support/knowledge_base.ts";
import { MemoryFolder } from "../../../tests/support/memory_folder.ts";
import { testWorkspace } from "../../../tests/support/workspace.ts";
import { FileError, InputError } from "../../base/errors.ts";
import { dissect } from "./dissect.ts";
import { readManifest } from "./manifest_reader.ts";
import { ANCHORS_PATH } from "./ownership.ts";

const box = (name: string) => `/** Opens. */\nexport function ${name}(): void {}\n`;
const APP = `import { open } from "./box.ts";\n\nexport function main(): void {\n  open();\n}\n`;
const SOURCE = {
  "package.json": `{ "name": "shop", "main": "src/app.ts" }\n`,
  "src/app.ts": APP,
  "src/box.ts": box("open"),
  "docs/plan.txt": "Later.\n",
};
const note = (cite: string) => handWrittenPage("notes/why", `Because.\n\ncite: ${cite}`);

async function dissected(): Promise<Checkout> {
  const checkout = new Checkout(SOURCE);
  await checkout.dissect();
  checkout.files.reads.length = checkout.updates.length = 0;
  return checkout;
}

function withoutCache({ files }: MemoryFolder): Record<string, string> {
  const kept = [...files].filter(([path]) => !path.startsWith(".cache/"));
  return Object.fromEntries(kept.map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]));
}

/** Runs again, compares all that is said and written with a cold run on a copy, and tells whether it drafted pages. */
async function assertRerunIsCold(checkout: Checkout): Promise<boolean> {
  const output = new MemoryFolder(withoutCache(checkout.output));
  const steps: string[] = [];
  const summary = await checkout.dissect({ progress: { step: (name) => steps.push(name), warn: assert.fail } });
  const ports = { output, workspace: testWorkspace({ clock: checkout.clock }) };
  const { stages: _, ...cold } = await dissect(checkout.repository, checkout.options, ports);
  assert.equal(JSON.stringify(summary), JSON.stringify(cold));
  assert.deepEqual(withoutCache(checkout.output), withoutCache(output));
  return steps.includes("Writing pages");
}

Deno.test("a rerun with nothing changed reads no source, links nothing and writes nothing", async () => {
  const checkout = await dissected();
  checkout.output.write = () => assert.fail("Something was written");
  checkout.databases.writes = 0;
  const { pages } = await checkout.dissect();
  assert.deepEqual([checkout.files.reads, checkout.updates, pages.written, checkout.databases.writes], [[], [], [], 0]);
  assert.ok(pages.unchanged.includes("index.md"));
});

Deno.test("each edit costs one file's parse, though the project is not called as its folder is", async () => {
  const checkout = await dissected();
  for (const name of ["shut", "lock"]) {
    checkout.files.write("src/box.ts", box(name));
    checkout.clock.milliseconds += A_WHILE;
    await checkout.dissect();
  }
  assert.deepEqual(checkout.updates.map(({ read }) => read), [["src/box.ts"], ["src/box.ts"]]);
  assert.ok(!checkout.files.reads.includes("docs/plan.txt"));
});

Deno.test("a file that is saved as it was costs one read", async () => {
  const checkout = await dissected();
  checkout.files.write("src/app.ts", APP);
  await checkout.dissect();
  assert.deepEqual([checkout.files.reads, checkout.updates], [["src/app.ts"], []]);
});

const CHANGES: Record<string, (checkout: Checkout) => void> = {
  "an edit that keeps the size": ({ files }) => files.write("src/box.ts", box("shut")),
  "a new ignore rule": ({ files }) => files.write(".gitignore", "docs/\n"),
  "an edited page": ({ output }) => output.write("index.md", `${output.text("index.md")}Mine.\n`),
  "a deleted page": ({ output }) => output.remove("glossary.md"),
  "a new note": ({ output }) => output.write("notes/why.md", note("src/box.ts#L2-L2")),
  "another tier": ({ options }) => options.tier = 3,
  "another size limit": ({ options }) => options.largeFile = 20,
  "another selection": ({ options }) => options.selection = { include: [], exclude: ["docs"] },
  "a cache that is gone": ({ databases }) => databases.discard(),
  "a damaged cache": ({ databases }) => databases.damage((row) => row.subarray(0, -9)),
};

for (const [name, change] of Object.entries(CHANGES)) {
  Deno.test(`a rerun notices ${name}`, async () => {
    const checkout = await dissected();
    change(checkout);
    assert.ok(await assertRerunIsCold(checkout));
  });
}

Deno.test("a run in which a parser failed is not remembered", async () => {
  const checkout = new Checkout(SOURCE);
  checkout.onParse = ({ file }) => {
    if (file.path === "src/box.ts") throw new FileError(file.path, "the parser crashed");
  };
  assert.equal((await checkout.dissect()).partlyRead.length, 1);
  checkout.onParse = () => {};
  assert.deepEqual((await checkout.dissect()).partlyRead, []);
});

Deno.test("a file that could not be read is tried again, though its stamp is the same", async () => {
  const checkout = new Checkout(SOURCE);
  const { files } = checkout, read = files.read.bind(files);
  files.read = (path) => read(path === "src/box.ts" ? "absent" : path);
  assert.equal((await checkout.dissect()).skipped.length, 1);
  files.read = read;
  assert.deepEqual((await checkout.dissect()).skipped, []);
});

Deno.test("a file that changes before its text is fetched breaks no cite", async () => {
  const checkout = await dissected();
  checkout.files.write("src/app.ts", `\n${APP}`);
  // Its records are proven already, so only a note makes the run fetch its text.
  checkout.output.write("notes/why.md", note("src/box.ts#L2-L2 symbol: open"));
  checkout.onParse = () => checkout.files.write("src/box.ts", `\n\n${box("open")}`);
  assert.deepEqual((await checkout.dissect()).faults, []);
  assert.match(checkout.output.text("symbol-map.md"), /src\/box\.ts#L4-L4/);
});

Deno.test("the cache holds no text of a secret", async () => {
  const password = "s3cr3t".repeat(4);
  const url = `postgres://me:${password}@db/app`;
  const checkout = new Checkout({
    ...SOURCE,
    ".env": `DB_URL=${url}\n`,
    "src/db.ts": `export const URL = "${url}";\n`,
  });
  await checkout.dissect();
  assert.match(checkout.databases.text(), /postgres:/);
  assert.doesNotMatch(checkout.databases.text(), /s3cr3t/);
  for (const path of checkout.output.files.keys()) assert.doesNotMatch(checkout.output.text(path), /s3cr3t/, path);
});

Deno.test("after random edits, renames and deletions, a rerun gives the bytes and summary of a cold run", async () => {
  const path = fc.constantFrom("src/app.ts", "src/box.ts", "src/box_test.ts", "lib/lid.ts", "examples/box.ts");
  const text = fc.constantFrom(APP, box("open"), box("shut"), `\n${box("open")}`);
  const cite = fc.constantFrom("src/box.ts#L2-L2 symbol: open", "src/box.ts#L1-L2 symbol: open", "lib/lid.ts#L1-L1");
  type Change = (checkout: Checkout) => void;
  const change = fc.oneof(
    fc.tuple(path, text).map(([path, text]): Change => ({ files }) => files.write(path, text)),
    path.map((path): Change => ({ files }) => files.remove(path)),
    fc.tuple(path, path).map(([from, to]): Change => ({ files }) => {
      const content = files.files.get(from);
      files.remove(from);
      if (content) files.write(to, content);
    }),
    fc.constantFrom("", "lib/\n", "box.ts\n").map((rule): Change => ({ files }) => files.write(".gitignore", rule)),
    cite.map((cite): Change => ({ output }) => output.write("notes/why.md", note(cite))),
    fc.constantFrom("index.md", "anchors.yaml", "notes/why.md").map((page): Change => (it) => it.output.remove(page)),
  );
  const step = fc.tuple(fc.array(change, { maxLength: 2 }), fc.constantFrom(0, 0, 1000, A_WHILE));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 8 }), async (steps) => {
      const checkout = await dissected();
      for (const [changes, wait] of steps) {
        for (const change of changes) change(checkout);
        checkout.clock.milliseconds += wait;
        await assertRerunIsCold(checkout);
      }
    }),
    { seed: 1, numRuns: 12 },
  );
});

Deno.test("a damaged manifest, anchor file or note is mended or named, and the note's words are not lost", async () => {
  const clean = await dissected();
  clean.output.write("notes/why.md", note("src/box.ts#L2-L2"));
  await clean.dissect();
  const stored = withoutCache(clean.output);
  const path = fc.constantFrom("manifest.yaml", ANCHORS_PATH, "notes/why.md");
  const holds = fc.asyncProperty(path, fc.noBias(fc.nat()), fc.nat(8), awkwardText, async (path, place, cut, noise) => {
    const at = place % stored[path].length, checkout = new Checkout(SOURCE);
    const damaged = { ...stored, [path]: stored[path].slice(0, at) + noise + stored[path].slice(at + cut) };
    for (const [name, text] of Object.entries(damaged)) checkout.output.write(name, text);
    const written = checkout.output.text("notes/why.md");
    try {
      await checkout.dissect();
      assert.ok(readManifest(checkout.output)?.baseline);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    assert.equal(checkout.output.text("notes/why.md"), written);
  });
  await fc.assert(holds, { seed: 1, numRuns: 60 });
});
