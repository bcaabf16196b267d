import assert from "node:assert/strict";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import type { Repository } from "../base/ports.ts";
import { type Observations, Observer, rechecker } from "./observations.ts";
import { takeSnapshot } from "./snapshot.ts";

const FILES = {
  ".gitignore": "*.log\nout/\n",
  "app/src/a.ts": "export const a = 1;\n",
  "app/src/logo.png": "png",
  "app/src/run.log": "log",
  "app/out/a.js": "built",
};
const LATER = 60_000;

function observe(repository: Repository, now: number): Observations {
  const observer = new Observer(repository, now);
  takeSnapshot(observer.repository);
  return JSON.parse(JSON.stringify(observer.record()));
}

function recheck(record: Observations, repository: Repository, now: number) {
  return rechecker(repository, now)(record);
}

const CHANGES: [name: string, holds: boolean, change: (git: ScratchGit) => void][] = [
  ["nothing", true, () => {}],
  ["an edit of an ignored file", true, (git) => Deno.writeTextFileSync(git.path("app/src/run.log"), "more")],
  ["a new file in an ignored folder", true, (git) => git.write({ "app/out/b.js": "" })],
  ["an edit", false, (git) => Deno.writeTextFileSync(git.path("app/src/a.ts"), "export const b = 1;\n")],
  ["a binary that grows", false, (git) => Deno.writeTextFileSync(git.path("app/src/logo.png"), "larger")],
  ["a new file", false, (git) => git.write({ "app/src/b.ts": "" })],
  ["a rename", false, (git) => Deno.renameSync(git.path("app/src/a.ts"), git.path("app/src/b.ts"))],
  ["a deletion", false, (git) => Deno.removeSync(git.path("app/src/a.ts"))],
  ["an edit of an ignore file above", false, (git) => git.write({ ".gitignore": "" })],
  ["the deletion of an ignore file above", false, (git) => Deno.removeSync(git.path(".gitignore"))],
  ["an edit of git's own exclusions", false, (git) => git.write({ ".git/info/exclude": "a.ts\n" })],
  ["tracking an ignored file", false, (git) => git.git("add", "--force", "app/src/run.log")],
  ["a folder that becomes a link to itself, moved", false, (git) => {
    Deno.renameSync(git.path("app/src"), git.path("moved"));
    git.link("app/src", "../moved");
  }],
];

for (const [name, holds, change] of CHANGES) {
  Deno.test(`a record ${holds ? "holds" : "fails"} after ${name}`, () => {
    using git = new ScratchGit(FILES);
    const record = observe(git.repository("app"), Date.now());
    change(git);
    assert.equal(recheck(record, git.repository("app"), Date.now()).holds, holds);
  });
}

/** A file system whose clock stands still, and so gives the same stamps whatever happens. */
function frozen(): ReturnType<typeof memoryRepository> {
  const repository = memoryRepository({ "src/a.ts": "one" });
  Object.assign(repository.files, { stamper: () => () => ({ mark: "same", changedAt: 0 }) });
  return repository;
}

Deno.test("a change in the same tick as the one before is found by content, however late the test", () => {
  for (const path of ["src/a.ts", "src/new.ts"]) {
    const repository = frozen();
    const { standing } = recheck(observe(repository, 0), repository, 1);
    repository.files.write(path, "two");
    assert.equal(recheck(standing, repository, LATER).holds, false, path);
  }
});

Deno.test("once the tick has passed, a test reads nothing", () => {
  const repository = frozen();
  const records = [observe(repository, LATER), recheck(observe(repository, 0), repository, LATER).standing];
  Object.assign(repository.files, { read: assert.fail, list: assert.fail });
  assert.deepEqual(records.map((record) => recheck(record, repository, LATER).holds), [true, true]);
});

Deno.test("a record of a folder without stamps never holds", () => {
  const repository = memoryRepository({ "a.ts": "" });
  assert.equal(recheck(observe(repository, 0), repository, LATER).holds, false);
});

Deno.test("a record fails after a checkout or a pull that leaves the tree clean", () => {
  using git = new ScratchGit(FILES);
  git.commitAll();
  git.git("branch", "old");
  git.write({ "app/src/a.ts": "export const b = 1;\n" });
  git.commitAll();
  for (const command of ["checkout --quiet old", "pull --quiet --ff-only . main"]) {
    const record = observe(git.repository("app"), Date.now());
    assert.ok(recheck(record, git.repository("app"), Date.now()).holds, command);
    git.git(...command.split(" "));
    assert.equal(git.git("status", "--porcelain"), "");
    assert.ok(!recheck(record, git.repository("app"), Date.now()).holds, command);
  }
});

Deno.test("a record fails after a change of permissions", () => {
  using git = new ScratchGit(FILES);
  const record = observe(git.repository("app"), Date.now() + LATER);
  Deno.chmodSync(git.path("app/src/a.ts"), 0o200);
  assert.equal(recheck(record, git.repository("app"), Date.now() + LATER).holds, false);
});
