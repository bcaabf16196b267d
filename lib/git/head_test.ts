import assert from "node:assert/strict";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { headCommit } from "./head.ts";

function check(scratch: ScratchGit, folder = ""): void {
  assert.equal(
    headCommit(scratch.repository(folder).git!),
    scratch.git("-C", scratch.path(folder), "rev-parse", "HEAD"),
  );
}

for (const format of ["sha1", "sha256"]) {
  Deno.test(`headCommit() agrees with git on loose, packed, work tree and detached heads (${format})`, () => {
    using scratch = new ScratchGit({}, `--object-format=${format}`);
    scratch.commitAll();
    check(scratch);
    scratch.git("worktree", "add", "-b", "topic/x", "second");
    scratch.git("pack-refs", "--all");
    check(scratch);
    scratch.git("commit", "--allow-empty", "--message=Newer than the packed ref");
    check(scratch);
    check(scratch, "second");
    scratch.git("checkout", "--detach", "HEAD~");
    check(scratch);
  });
}

Deno.test("headCommit() has no answer for an unborn branch or a damaged head", () => {
  using scratch = new ScratchGit({ ".git/refs/heads/loop": "ref: refs/heads/loop\n" });
  for (const head of ["ref: refs/heads/main\n", "ref: refs/heads/loop\n", "ref: refs/../config", "", "nonsense"]) {
    scratch.write({ ".git/HEAD": head });
    assert.equal(headCommit(scratch.repository().git!), undefined, head);
  }
});
