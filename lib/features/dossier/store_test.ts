import assert from "node:assert/strict";
import { claimsOf, dossierOf } from "../../../tests/support/dossier.ts";
import { MemoryFolder, memoryRepository } from "../../../tests/support/memory_folder.ts";
import { decodeText } from "../../text/decode.ts";
import { formatDossier } from "./document.ts";
import { slugOf } from "./store.ts";

const repository = memoryRepository({ "a-b.ts": `import "./a/b.ts";\n`, "a/b.ts": "export {};\n" });

function store(folder: MemoryFolder, seed: string) {
  return dossierOf(repository, { seed }, { output: { folder, isFlat: false } });
}

Deno.test("slugOf() gives one short, harmless segment", () => {
  const slug = (name: string) => slugOf({ type: "concept", name });
  assert.deepEqual(["../A b/c.ts::D", "https://x.org/", "名前"].map(slug), ["a-b-c-ts-d", "x-org", "名前"]);
  for (const name of ["..", "NUL", "x".repeat(300)]) assert.match(slug(name), /^\w{1,60}-[0-9a-f]{8}$/);
});

Deno.test("a rerun replaces its own dossier, and another seed with the same slug gets its own and recalls it", async () => {
  const folder = new MemoryFolder({ "broken/broken.json": `{"generator": "plumb",` });
  await store(folder, "a-b.ts");
  assert.deepEqual(
    (await store(folder, "a-b.ts")).written,
    ["a-b-ts.md", "a-b-ts.json", "trajectory.jsonl"].map((name) => `memory/a-b-ts/${name}`),
  );
  const other = await store(folder, "a/b.ts");
  assert.match(other.written[0], /^memory\/a-b-ts-[0-9a-f]{8}\//);
  const line = Number(/^a\/b\.ts appears-in .*:(\d+)$/m.exec(claimsOf(other).join("\n"))![1]);
  assert.match(decodeText(folder.read("a-b-ts/a-b-ts.json")).split("\n")[line - 1], /^ *\{"id":"a\/b\.ts"/);
});

Deno.test("memory recalls what the network said with low confidence, and no claim about local files", async () => {
  const earlier = await dossierOf(repository, { seed: "a-b.ts" });
  earlier.nodes.push({ id: "https://x.org/", type: "url", depth: 1, attrs: {}, aliases: [], sources: ["web"] });
  earlier.edges.push({ ...earlier.edges[0], to: "https://x.org/", kind: "links-to", source: "web" });
  const output = { folder: new MemoryFolder({ "old.json": formatDossier(earlier) }), isFlat: true };
  const { edges } = await dossierOf(repository, { seed: "a-b.ts", sources: ["memory"] }, { output });
  assert.deepEqual(edges.map(({ kind, confidence }) => `${kind} ${confidence}`), ["appears-in high", "links-to low"]);
});

Deno.test("a file that plumb did not write, or that a later release did, is never replaced", async () => {
  const foreign = {
    "a-b-ts.md": "Mine",
    "trajectory.jsonl": "{}",
    "a-b-ts.json": `{"version": 2, "generator": "plumb"}`,
  };
  for (const [name, text] of Object.entries(foreign)) {
    const folder = new MemoryFolder({ [`a-b-ts/${name}`]: text });
    await assert.rejects(store(folder, "a-b.ts"), { name: "InputError", message: new RegExp(name) });
    assert.equal(folder.files.size, 1);
  }
});
