import assert from "node:assert/strict";
import { plumb } from "./support/cli.ts";
import { ScratchGit } from "./support/scratch_git.ts";

const PROJECT = {
  "box.ts": "export function openBox(): void {}\n",
  "AGENTS.md": "# Shop\n\nStart at `box.ts`.\n",
  "docs/learned/boxes.md": "# Boxes\n\nSee `box.ts`.\n",
};

for (const args of [["dossier", "box.ts"], ["harvest"], ["reconcile", "--apply", "n"]]) {
  Deno.test(`what ${args[0]} writes in .plumb/ does not show in git status`, async () => {
    using repo = new ScratchGit(PROJECT);
    repo.commitAll();
    assert.equal((await plumb(repo.root, ...args)).code, 0);
    assert.ok(repo.files(".plumb").length > 1);
    assert.equal(repo.git("status", "--short"), "");
  });
}

Deno.test("the user's own .plumb/.gitignore is kept", async () => {
  using repo = new ScratchGit({ ...PROJECT, ".plumb/.gitignore": "harvest/\n" });
  assert.equal((await plumb(repo.root, "dossier", "box.ts")).code, 0);
  assert.equal(repo.text(".plumb/.gitignore"), "harvest/\n");
});
