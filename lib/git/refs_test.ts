import assert from "node:assert/strict";
import { join } from "node:path";
import { CHECKOUT } from "../../tests/support/root.ts";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import type { Folder, GitPlace } from "../base/ports.ts";
import { linesOf } from "../base/text.ts";
import { DiskFolder } from "../host/disk_folder.ts";
import { readOptionalText } from "./files.ts";
import { readHead } from "./head.ts";
import { readHistory } from "./history.ts";
import { Refs } from "./refs.ts";

function fixture(hash: string, workTree: string): GitPlace {
  const [own, common] = [workTree, "common"].map((name) =>
    new DiskFolder(join(CHECKOUT, "testdata/reftable", hash, name))
  );
  return { own, common: workTree === "common" ? own : common, prefix: "", ignoreFilesAbove: [] };
}

for (const hash of ["sha1", "sha256"]) {
  for (const workTree of ["common", "linked"]) {
    Deno.test(`Refs agrees with git on a stack of reftables (${hash}, ${workTree})`, () => {
      const git = fixture(hash, workTree), refs = new Refs(git);
      const expected = linesOf(readOptionalText(git.own, "refs.txt")).filter(Boolean).map((line) => line.split(" "));
      assert.equal(expected.length, 34);
      for (const [id, name] of expected) assert.equal(refs.follow(name).id, id, name);
      assert.equal(refs.follow("refs/heads/many/2").id, undefined);
      assert.equal(refs.follow("HEAD").name, workTree === "common" ? "refs/heads/main" : "refs/heads/topic");
    });
  }
}

Deno.test("a reftable that is cut is reported, and one that is corrupt throws nothing", () => {
  const git = fixture("sha1", "common");
  const path = `reftable/${linesOf(readOptionalText(git.own, "reftable/tables.list"))[0]}`, whole = git.own.read(path);
  const headWith = (table: Uint8Array) => {
    const folder: Folder = Object.assign(fixture("sha1", "common").own, {
      read: (name: string) => name === path ? table : git.own.read(name),
    });
    return readHead({ ...git, own: folder, common: folder });
  };
  for (let at = 0; at < whole.length; at += 7) {
    assert.match(headWith(whole.subarray(0, at)).problem ?? "", /reftable is missing or damaged/);
    assert.doesNotThrow(() => headWith(whole.with(at, 0xff)));
  }
});

const UNREADABLE: Record<string, [(repo: ScratchGit) => unknown, RegExp]> = {
  "an unknown storage": [(repo) => repo.git("config", "extensions.refStorage", "future"), /refStorage names a format/],
  "no reftables": [(repo) => repo.git("config", "extensions.refStorage", "reftable"), /"HEAD" is damaged/],
  "an empty branch file": [(repo) => repo.write({ ".git/refs/heads/main": "" }), /"HEAD" is damaged/],
  "refs behind a link": [(repo) => behindLink(repo, "refs"), /"refs": a link/],
  "objects behind a link": [(repo) => behindLink(repo, "objects"), /objects lie behind a link/],
};

function behindLink(repo: ScratchGit, name: string): void {
  Deno.renameSync(repo.path(".git", name), repo.path("moved"));
  repo.link(`.git/${name}`, "../moved");
}

for (const [name, [change, expected]] of Object.entries(UNREADABLE)) {
  Deno.test(`a history with ${name} says why it is not read`, () => {
    using repo = new ScratchGit();
    const problem = () => readHistory(repo.repository().git!, repo.repository().files, 10).problem;
    assert.equal(problem(), undefined);
    repo.commitAll();
    change(repo);
    assert.match(problem() ?? "", expected);
  });
}

Deno.test("alternates are read inside the scope, and named as the cause outside it", () => {
  using source = new ScratchGit({ "a.ts": "1" }), borrower = new ScratchGit();
  source.commitAll();
  source.git("gc", "--quiet");
  source.commitAll();
  const history = () => readHistory(borrower.repository().git!, borrower.repository().files, 10);
  borrower.write({ ".git/objects/info/alternates": `${source.path(".git/objects")}\n` });
  borrower.git("reset", "--hard", source.git("rev-parse", "HEAD"));
  assert.match(history().problem ?? "", /an alternate outside plumb's scope/);

  Deno.renameSync(source.path(".git/objects"), borrower.path("store"));
  borrower.write({
    ".git/objects/info/alternates": "# By way of another\n../between\n",
    ".git/between/info/alternates": `${borrower.path("store")}\n../objects\n`,
  });
  assert.deepEqual([history().commits.length, history().problem], [2, undefined]);
});
