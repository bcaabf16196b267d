import assert from "node:assert/strict";
import { A_WHILE, Checkout } from "../../../tests/support/checkout.ts";
import { handWrittenPage } from "../../../tests/support/knowledge_base.ts";
import type { PageWork } from "./compose.ts";
import { dissectIfNeeded, type RunSummary } from "./rerun.ts";

const functions = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, i) => `export function ${prefix}${i}(): number {\n  return ${i};\n}\n`).join("");
const SOURCE = {
  "package.json": `{ "name": "shop" }\n`,
  "src/cart/add.ts": functions("add", 2),
  "src/cart/drop.ts": functions("drop", 50),
  "src/till/open.ts": functions("open", 50),
  "src/till/shut.ts": functions("shut", 50),
};

async function run(checkout: Checkout): Promise<PageWork & { summary: RunSummary }> {
  const { repository, options, output, clock } = checkout;
  clock.milliseconds += A_WHILE;
  const heard: PageWork[] = [];
  const onPages = (work: PageWork) => heard.push(work);
  const summary = await dissectIfNeeded(repository, options, { workspace: checkout.workspace(), output, onPages });
  assert.deepEqual(summary.faults, []);
  return { ...heard[0], summary };
}

/** The first run, and the one after `src/cart/add.ts` became `text`. */
async function afterEdit(text: string) {
  const checkout = new Checkout(SOURCE);
  const cold = await run(checkout);
  checkout.files.write("src/cart/add.ts", text);
  checkout.files.reads.length = 0;
  return { cold, warm: await run(checkout), reads: new Set(checkout.files.reads) };
}

Deno.test("an edit within a line renders nothing, and proves only the records that cite its file", async () => {
  const { cold, warm, reads } = await afterEdit(SOURCE["src/cart/add.ts"].replace("return 1", "return 7"));
  assert.deepEqual(warm.rendered, []);
  assert.ok(warm.checked.includes("symbol-map.md") && !warm.checked.some((path) => path.includes("till")));
  assert.ok(cold.cites > 300 && warm.cites < 20, `${warm.cites} of ${cold.cites}`);
  assert.deepEqual(warm.summary.cites, cold.summary.cites);
  assert.deepEqual(reads, new Set(["src/cart/add.ts"]));
});

Deno.test("an edit that moves lines or adds an export renders only the pages that change", async () => {
  for (const [text, added] of [[`\n${functions("add", 2)}`, 0], [functions("add", 3), 2]] as const) {
    const { cold, warm } = await afterEdit(text);
    assert.deepEqual(warm.rendered.toSorted(), warm.summary.pages.written);
    assert.ok(warm.rendered.includes("symbol-map.md") && !warm.rendered.some((path) => path.includes("till")));
    assert.ok(warm.cites < 20, `${warm.cites}`);
    assert.equal(warm.summary.cites.verified, cold.summary.cites.verified + added);
  }
});

Deno.test("a page that was edited or deleted is written again from the cache", async () => {
  const checkout = new Checkout(SOURCE);
  await run(checkout);
  const glossary = checkout.output.read("glossary.md");
  checkout.output.write("glossary.md", "Mine.\n");
  checkout.output.remove("testing.md");
  const { rendered, summary: { pages } } = await run(checkout);
  assert.deepEqual([rendered, pages.written], [[], ["glossary.md", "testing.md"]]);
  assert.deepEqual(pages.edited, [{ page: "glossary.md", keptAs: "glossary.md.edited" }]);
  assert.deepEqual(checkout.output.read("glossary.md"), glossary);
});

Deno.test("a note's link to a heading of a generated page is checked", async () => {
  const checkout = new Checkout(SOURCE);
  await run(checkout);
  const links = "[One](../architecture.md#tree) and [two](../architecture.md#trunk).";
  checkout.output.write("notes/why.md", handWrittenPage("notes/why", links));
  const { noteFaults } = (await run(checkout)).summary;
  assert.deepEqual(noteFaults.map(({ message }) => message), [
    `Broken link "../architecture.md#trunk": the page has no such heading`,
  ]);
});
