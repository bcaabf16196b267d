import assert from "node:assert/strict";
import { commitAs } from "../../tests/support/dossier.ts";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import { type History, readHistory } from "./history.ts";

/** A merge, a move, a change of mode, a file that becomes a folder, an empty commit and an author with two names. */
function project(...initOptions: string[]): ScratchGit {
  const repo = new ScratchGit({ ".mailmap": "\ufeff#\r\nAda Byron <ada@x>\r\n" }, ...initOptions);
  commitAs(repo, "ada <ada@x>", { "app/a.txt": "a", "app/deep/名 b.txt": "b", "top": "t" });
  repo.git("switch", "--quiet", "--create", "side");
  commitAs(repo, "Bob <bob@x>", { "app/side.txt": "s" });
  repo.git("switch", "--quiet", "main");
  repo.git("mv", "app/a.txt", "app/deep/a.txt");
  commitAs(repo, "Ada B <ada@x>", {});
  repo.git("merge", "--quiet", "--no-edit", "side");
  repo.git("rm", "--quiet", "top");
  commitAs(repo, "Bob <bob@x>", { "top/inner.txt": "i" });
  commitAs(repo, "Bob <bob@x>", {});
  repo.git("update-index", "--chmod=+x", "app/side.txt");
  repo.git("commit", "--quiet", "--message=Mode");
  return repo;
}

function historyOf(repo: ScratchGit, folder = "", most = 100): History {
  const { git, files } = repo.repository(folder);
  return readHistory(git!, files, most);
}

function check(repo: ScratchGit, folder = "", most = 100): History {
  const options = ["--no-merges", "--no-renames", "--relative", "--name-only", "--format=%x00%H %aN", `-${most}`];
  const expected = repo.git("-c", "core.quotePath=false", "-C", repo.path(folder), "log", ...options)
    .split("\0").slice(1).map((entry) => entry.split("\n").filter(Boolean));
  const history = historyOf(repo, folder, most);
  assert.deepEqual(history.commits.map(({ id, author, paths }) => [`${id} ${author.name}`, ...paths]), expected);
  return history;
}

Deno.test("readHistory() agrees with git log: loose and packed, in a window, and below the top", () => {
  using repo = project();
  assert.equal(check(repo).end, "root");
  repo.git("gc", "--quiet", "--aggressive");
  assert.equal(check(repo, "", 6).end, "root");
  assert.equal(check(repo, "", 4).end, "window");
  check(repo, "app");
  check(repo, "app/deep");
});

Deno.test("readHistory() reads SHA-256 repositories, and notes a file that moved", () => {
  using repo = project("--object-format=sha256");
  assert.deepEqual(check(repo).commits.flatMap(({ movedFrom }) => [...movedFrom]), [["app/deep/a.txt", "app/a.txt"]]);
});

Deno.test("readHistory() does not credit the oldest commit of a shallow clone with every file", () => {
  using repo = project();
  repo.git("clone", "--quiet", "--depth=3", `file://${repo.root}`, "clone");
  const { commits, end, unreadable } = historyOf(repo, "clone");
  assert.deepEqual([commits.map(({ paths }) => paths), end, unreadable], [[["app/side.txt"], []], "shallow", 0]);
});

Deno.test("readHistory() counts the commits that it cannot read, and has none before the first", () => {
  using repo = new ScratchGit();
  assert.deepEqual(historyOf(repo).commits, []);
  for (const content of ["1", "2", "3"]) commitAs(repo, "A <a@x>", { a: content });
  const tree = repo.git("rev-parse", "HEAD^{tree}");
  Deno.removeSync(repo.path(".git/objects", tree.slice(0, 2), tree.slice(2)));
  const { commits, unreadable } = historyOf(repo);
  assert.deepEqual([commits.length, unreadable], [2, 1]);
});
