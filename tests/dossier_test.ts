import assert from "node:assert/strict";
import { linesOf } from "../lib/base/text.ts";
import { type Dossier, dossierSchema } from "../lib/features/dossier/document.ts";
import { plumb, SHOP } from "./support/cli.ts";
import { commitAs } from "./support/dossier.ts";
import { startMcp } from "./support/mcp.ts";
import { ScratchGit } from "./support/scratch_git.ts";

function shop(): ScratchGit {
  const repo = new ScratchGit();
  commitAs(repo, "Ada Byron <ada@example.com>", {
    ...SHOP,
    "shop/docs/adr/0007-boxes.md": "# 7. Boxes\n\nIn `src/box.ts`.\n",
  });
  return repo;
}

Deno.test("dossier writes its three files, and a later run recalls them", async () => {
  using repo = shop();
  const first = await plumb(repo.path("shop"), "dossier", "src/box.ts");
  assert.equal(first.code, 0, first.stderr);
  assert.match(first.stdout, /Decisions: ADR-7[^]*Used by: src\/app\.ts[^]*Authors: Ada Byron \(1 commit\)/);
  const folder = "shop/.plumb/dossiers/src-box-ts";
  assert.deepEqual(repo.files(folder), ["src-box-ts.json", "src-box-ts.md", "trajectory.jsonl"]);
  const stored = dossierSchema.parse(JSON.parse(repo.text(`${folder}/src-box-ts.json`)));
  assert.ok(stored.edges.every(({ evidence }) => evidence.length > 0));
  const steps = linesOf(repo.text(`${folder}/trajectory.jsonl`)).map((line) => JSON.parse(line));
  assert.deepEqual([steps[0].task, steps.at(-1).status], ["dossier:src-box-ts", "success"]);

  const second = await plumb(
    repo.root,
    "dossier",
    "adr-007",
    "-C",
    "shop",
    "-o",
    "out",
    "--json",
    "--max-requests",
    "5",
  );
  const { seedType, truncated, queue, nodes }: Dossier = JSON.parse(second.stdout);
  assert.deepEqual([second.code, seedType, truncated, queue.length > 0], [1, "adr", true, true]);
  assert.ok(nodes.some(({ id }) => id === ".plumb/dossiers/src-box-ts/src-box-ts.json"));
  assert.deepEqual(repo.files("out"), ["adr-7.json", "adr-7.md", "trajectory.jsonl"]);
});

Deno.test("dossier exits 2 on bad input, names the remedy and writes nothing", async () => {
  using repo = shop();
  const cases: [string[], RegExp][] = [
    [["src/bax.ts"], /nearest are src\/box\.ts/],
    [["https://example.com/"], /add --net/],
    [["src/box.ts", "--sources", "git,gti"], /--sources.*expected some of codebase/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await plumb(repo.path("shop"), "dossier", ...args);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
  assert.equal(repo.git("status", "--porcelain"), "");
});

Deno.test("the dossier tool answers, and writes only under --artifacts", async () => {
  using repo = shop();
  await using plain = await startMcp(repo.root, "shop");
  const { answer } = await plain.ask<Dossier>("dossier", { seed: "openBox" });
  assert.ok(answer.edges.some(({ from, kind }) => from === "src/app.ts::main" && kind === "calls"));
  assert.match(await plain.refusal("dossier", { seed: "https://example.com/" }), /--net/);
  assert.equal(repo.git("status", "--porcelain"), "");

  await using writing = await startMcp(repo.root, "shop", "--artifacts", "out");
  await writing.ask("dossier", { seed: "ADR-7" });
  assert.ok(repo.files("out").includes("dossiers/adr-7/adr-7.md"));
});
