import assert from "node:assert/strict";
import { loadAll } from "js-yaml";
import { Project } from "../../../../tests/support/project.ts";
import { STAGES } from "../pages/mod.ts";
import { formatStageReports } from "./reports.ts";
import { validateManifests } from "./validate.ts";

const SOURCE = {
  "package.json": `{ "name": "box", "main": "src/a.ts", "scripts": { "test": "vitest" } }`,
  "src/a.ts": "/** Opens. */\nexport function open(): void {}\nexport class Lid {}\n",
};

function jam(): never {
  throw new Error("jammed at /home/me");
}

Deno.test("six stages own every page once, and print manifests that are valid", async () => {
  const project = new Project(SOURCE);
  const { stages, pages } = await project.dissect();
  const names = ["scout", "stack", "style", "interfaces", "quality", "synthesis"];
  assert.deepEqual(stages.manifests.map(({ agent, phases }) => [agent, phases]), names.map((n, i) => [n, [i + 1]]));
  const written = stages.manifests.flatMap(({ files_written }) => files_written.map(({ path }) => path));
  assert.deepEqual(written.toSorted(), pages.written);
  assert.ok(stages.manifests[3].key_findings.includes("2 definitions: class 1, function 1"));

  const text = formatStageReports(stages).join("\n");
  assert.deepEqual(loadAll(text), [
    { recon_brief: stages.recon_brief },
    ...stages.manifests.map((m) => ({ manifest: m })),
  ]);
  assert.deepEqual(validateManifests(text), { manifests: 6, faults: [] });
  for (const path of project.output.files.keys()) assert.doesNotMatch(project.output.text(path), /key_findings/);
});

for (const failing of STAGES) {
  Deno.test(`when the ${failing.name} stage throws, it is partial and the others finish`, async () => {
    const ids = [...Object.keys(failing.builders), "extra"];
    const broken = { ...failing, findings: jam, builders: Object.fromEntries(ids.map((id) => [id, jam])) };
    const project = new Project(SOURCE);
    const { stages, faults, failures } = await project.dissect({}, STAGES.map((s) => s === failing ? broken : s));
    assert.deepEqual(
      stages.manifests.filter(({ status }) => status === "partial").map(({ agent, missing }) => [agent, missing]),
      [[failing.name, [...ids.map((id) => `${id}.md`), "key_findings"]]],
    );
    assert.deepEqual([faults, failures[0].reason], [[], "jammed at /home/me"]);
    assert.deepEqual(validateManifests(formatStageReports(stages).join("\n")).faults, []);
    assert.ok(project.output.text("index.md").includes(`The ${failing.name} stage is partial. Missing: `));
    for (const path of project.output.files.keys()) assert.doesNotMatch(project.output.text(path), /jammed/);
    assert.deepEqual((await project.verify()).faults.map(({ kind }) => kind), ["incomplete"]);

    await project.dissect();
    assert.deepEqual((await project.verify()).faults, []);
  });
}

Deno.test("an index that cannot be built gives way to one of links alone", async () => {
  const spoil = (outline: object) => (Object.defineProperty(outline, "parts", { get: jam }), []);
  const project = new Project(SOURCE);
  const stages = [STAGES[0], { name: "last", findings: () => [], builders: { spoil } }];
  const { faults, failures } = await project.dissect({}, stages);
  assert.deepEqual([faults, failures.map(({ missing }) => missing)], [[], ["AGENTS.md", "index.md"]]);
  assert.match(project.output.text("index.md"), /The last stage is partial[^]*\(architecture\.md\)/);
});
