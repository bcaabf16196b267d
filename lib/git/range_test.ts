import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { mergeBase } from "./merge_base.ts";
import { ObjectStore } from "./objects.ts";
import { resolveRange } from "./range.ts";

/** `main` and `topic`, each one commit past the tag `fork`. */
function forked(): ScratchGit {
  const repo = new ScratchGit();
  repo.commitAll();
  repo.git("tag", "fork");
  repo.commitAll();
  repo.git("switch", "--quiet", "--create", "topic", "fork");
  repo.git("commit", "--quiet", "--allow-empty", "--message=Topic");
  return repo;
}

function endsOf(repo: ScratchGit, range: string, folder = "", warn: (message: string) => void = assert.fail): string[] {
  const git = repo.repository(folder).git!;
  const { from, to } = resolveRange(git, new ObjectStore(git), range, warn);
  return to ? [from.id, to.id] : [from.id];
}

Deno.test("resolveRange() starts at the merge base, unless the range has two dots", () => {
  using repo = forked();
  const cases = {
    "main": ["fork"],
    "main...": ["fork"],
    "main...HEAD": ["fork", "topic"],
    "...main": ["fork", "main"],
    "main..": ["main"],
    "main^{commit}..topic": ["main", "topic"],
    "HEAD~": ["fork"],
    "HEAD": ["topic"],
  };
  for (const [range, ends] of Object.entries(cases)) {
    assert.deepEqual(endsOf(repo, range), repo.git("rev-parse", ...ends).split("\n"), range);
  }
});

Deno.test("@{upstream} agrees with git, through the remote's refspec or for a local branch", () => {
  using repo = forked();
  assert.throws(() => endsOf(repo, "@{u}"), /a branch that has none/);
  repo.git("config", "remote.Fork.fetch", "+refs/heads/*:refs/remotes/theirs/*");
  repo.git("config", "remote.Fork.url", "../none");
  repo.git("update-ref", "refs/remotes/theirs/Trunk", "main");
  repo.git("branch", "--set-upstream-to=theirs/Trunk");
  repo.git("branch", "--set-upstream-to=topic", "main");
  for (const name of ["@{u}", "@{UPSTREAM}~1", "HEAD@{u}", "topic@{u}", "main@{upstream}"]) {
    assert.deepEqual(endsOf(repo, `${name}..`), [repo.git("rev-parse", name)], name);
  }
  repo.git("update-ref", "-d", "refs/remotes/theirs/Trunk");
  assert.throws(() => endsOf(repo, "@{u}"), /gone or not fetched/);
  assert.throws(() => endsOf(repo, "main@{1}"), /other than @\{upstream\}/);
  repo.git("switch", "--quiet", "--detach");
  assert.throws(() => endsOf(repo, "@{u}"), /none is checked out/);
});

Deno.test("without a merge base, a name is compared directly with a warning, and three dots are refused", () => {
  using repo = forked();
  repo.git("clone", "--quiet", "--depth=1", "--no-single-branch", `file://${repo.root}`, "clone");
  const warnings: string[] = [];
  assert.deepEqual(endsOf(repo, "origin/main", "clone", (it) => warnings.push(it)), [repo.git("rev-parse", "main")]);
  assert.match(warnings.join(), /no common ancestor in this shallow clone/);
  assert.throws(() => endsOf(repo, "origin/main...", "clone"), /no common ancestor.*two dots/);
});

Deno.test("mergeBase() agrees with git on a tangled history with equal and skewed dates", async () => {
  using repo = new ScratchGit();
  const tree = repo.git("write-tree"), ids: string[] = [];
  const shapes = fc.tuple(fc.array(fc.noBias(fc.nat(5)), { minLength: 1, maxLength: 2 }), fc.noBias(fc.nat(3)));
  for (const [steps, time] of await fc.sample(shapes, { seed: 3, numRuns: 30 })) {
    const parents = [...new Set(steps)].flatMap((step) => ids.at(-1 - step) ?? []).map((id) => `parent ${id}\n`);
    const who = `T <t@example.com> ${1e9 + time} +0000`;
    repo.write({ commit: `tree ${tree}\n${parents.join("")}author ${who}\ncommitter ${who}\n\n${ids.length}\n` });
    ids.push(repo.git("hash-object", "-w", "-t", "commit", "commit"));
  }
  const store = new ObjectStore(repo.repository().git!);
  const id = fc.noBias(fc.constantFrom(...ids));
  for (const [left, right] of await fc.sample(fc.tuple(id, id), { seed: 1, numRuns: 80 })) {
    const best = repo.run("", "sh", "-c", `git merge-base --all ${left} ${right} || true`).split("\n");
    assert.ok(best.includes(mergeBase(store, store.commit(left)!, store.commit(right)!)?.id ?? ""), `${left} ${right}`);
  }
});
