import assert from "node:assert/strict";
import { claimsOf, dossierOf } from "../../../../tests/support/dossier.ts";
import { type FileContents, memoryRepository } from "../../../../tests/support/memory_folder.ts";

const NYGARD =
  "# 1. Use files\n\nDate: 2020-01-02\n\n## Status\n\nAccepted\n\nSuperseded by [2. SQL](0002-sql.md)\n\n" +
  "## Decision\n\nWe keep\n`src/store.ts` simple. Really.\n";
const MADR = "---\nstatus: accepted\ndate: 2021-03-04\ndecision-makers: Ada Byron, @bob\n---\n# Use SQL\n\n" +
  "## Decision Outcome\n\nChosen option: SQL, in `saveRow`.\n";
const PROJECT = {
  "doc/adr/0001-files.md": NYGARD,
  "doc/adr/0002-sql.md": MADR,
  "doc/adr/0000-template.md": "# Title\n\nSupersedes ADR-2\n",
  "src/store.ts": "// See adr-002.\nexport function saveRow() {}\n\nexport function other() {} // Not ADR-20\n",
};

function about(files: FileContents, seed: string) {
  return dossierOf(memoryRepository(files), { seed, sources: ["adr"] });
}

Deno.test("a Nygard record gives its title, status, date and decision, however it was saved", async () => {
  for (
    const text of [
      NYGARD,
      NYGARD.replaceAll("\n", "\r"),
      `\ufeff${NYGARD.replaceAll("\n", " \r\n").replace("Status", "STATUS")}`,
    ]
  ) {
    const { title, status, date, outcome } =
      (await about({ ...PROJECT, "doc/adr/0001-files.md": text }, "ADR-1")).nodes[0].attrs;
    assert.deepEqual([title, status, date, outcome], [
      "Use files",
      "superseded",
      "2020-01-02",
      "We keep src/store.ts simple.",
    ]);
  }
});

Deno.test("a MADR record has its deciders, its symbols, and the link that only the other record states", async () => {
  const dossier = await about(PROJECT, "ADR-2");
  assert.equal(dossier.nodes[0].attrs.summary, "accepted: Use SQL");
  assert.deepEqual(claimsOf(dossier), [
    "ADR-2 mentions src/store.ts::saveRow @ doc/adr/0002-sql.md:10",
    "ADR-2 supersedes ADR-1 @ doc/adr/0001-files.md:9",
    "Ada Byron decided ADR-2 @ doc/adr/0002-sql.md:4",
    "bob decided ADR-2 @ doc/adr/0002-sql.md:4",
  ]);
});

Deno.test("code has the records that name it, and those that it names", async () => {
  assert.deepEqual(claimsOf(await about(PROJECT, "src/store.ts")), [
    "ADR-1 mentions src/store.ts @ doc/adr/0001-files.md:14",
    "src/store.ts mentions ADR-2 @ src/store.ts:1",
  ]);
  assert.ok(
    claimsOf(await about(PROJECT, "saveRow")).includes("src/store.ts::saveRow mentions ADR-2 @ src/store.ts:1"),
  );
  assert.deepEqual(claimsOf(await about(PROJECT, "other")), []);
});

Deno.test("a link between records is read in each usual wording", async () => {
  const wordings = {
    "* Status: superseded by [ADR-0002](0002-b.md)": "ADR-2 supersedes ADR-1",
    "**Superceded by:** ADR 2": "ADR-2 supersedes ADR-1",
    "---\nsupersedes: [2]\n---": "ADR-1 supersedes ADR-2",
    "---\nsuperseded_by: ADR-002\n---": "ADR-2 supersedes ADR-1",
    "## Supersedes\n\n- [B](./0002-b.md)": "ADR-1 supersedes ADR-2",
    "| Amends | ADR-2 |": "ADR-1 amends ADR-2",
    "This replaces the queue, as ADR-2 asks.": "ADR-1 references ADR-2",
    "It replaces 2 servers. <!-- Supersedes ADR-2 -->": undefined,
  };
  for (const [text, claim] of Object.entries(wordings)) {
    const dossier = await about({ "decisions/0001-a.md": `${text}\n`, "decisions/0002-b.md": "# B\n" }, "ADR-1");
    assert.deepEqual(claimsOf(dossier).map((line) => line.split(" @")[0]), claim ? [claim] : [], text);
  }
});

Deno.test("records are found in their usual places, and a number that two share names neither", async () => {
  const places = [
    "docs/ADR/7-x.md",
    "docs/architecture/decisions/0007-x.rst",
    "notes/adr-007.md",
    "adrs/007-x/README.md",
  ];
  for (const path of [...places, "own/0007-x.md"]) {
    assert.equal(
      (await about({ [path]: "Status: Proposed\n", ".adr-dir": "own\n" }, "ADR-7")).nodes[0].attrs.status,
      "proposed",
    );
  }
  await assert.rejects(about({ "docs/0007-chapter.md": "# 7\n" }, "ADR-7"), /is no decision record/);
  await assert.rejects(
    about({ "a/adr/0007-x.md": "x", "b/adr/0007-y.md": "y" }, "ADR-7"),
    /one of a\/adr\/0007-x\.md, b\//,
  );
});
