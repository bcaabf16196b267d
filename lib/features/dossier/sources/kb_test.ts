import assert from "node:assert/strict";
import { claimsOf, dossierOf } from "../../../../tests/support/dossier.ts";
import { MemoryFolder, memoryRepository } from "../../../../tests/support/memory_folder.ts";

const repository = memoryRepository({ "box.ts": "export function openBox() {}\nexport function shut() {}\n" });
const folder = new MemoryFolder({
  "api.md": `# API\n- {name: shut, cite: "box.ts#L2-L2"}\ncite: other/box.ts#L1-L1\n`,
  "notes/why.md": "# Why\n\nLids stick.\ncite: box.ts#L1-L1 symbol: openBox\n",
});

async function check(seed: string, expected: string[]): Promise<void> {
  const dossier = await dossierOf(repository, { seed, sources: ["kb"] }, { knowledgeBase: { folder, path: "kb" } });
  assert.deepEqual(claimsOf(dossier), expected);
}

Deno.test("pages and notes are found by what they cite, and by their words", async () => {
  await check("box.ts", ["kb/api.md cites box.ts @ kb/api.md:2", "kb/notes/why.md cites box.ts @ kb/notes/why.md:4"]);
  await check("shut", ["kb/api.md cites box.ts::shut @ kb/api.md:2"]);
  await check("sticking lid", ["kb/notes/why.md mentions sticking lid @ kb/notes/why.md:3"]);
});
