import assert from "node:assert/strict";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { testWorkspace } from "../../tests/support/workspace.ts";
import { identityOf, stampOf } from "./stamps.ts";

const BARE = { dev: 1, ino: null, mode: null, size: 1, mtime: new Date(1000), ctime: null, birthtime: null };

for (const ctime of [null, new Date(0)]) {
  Deno.test(`an edit that keeps size and mtime is noticed where ctime is ${ctime?.getTime() ?? null}`, async () => {
    const repository = memoryRepository({ "a.txt": "1" });
    Object.assign(repository.files, { stamper: () => () => stampOf({ ...BARE, ctime }) });
    const workspace = testWorkspace({ clock: { now: () => new Date(1e12) } });
    const current = () => workspace.snapshot(repository, { include: [], exclude: [] });
    assert.equal(await current(), await current());
    repository.files.write("a.txt", "2");
    assert.equal((await current()).text("a.txt"), "2");
  });
}

Deno.test("a folder with neither an inode nor a time of birth is never taken for the same one", () => {
  assert.notEqual(identityOf(BARE), identityOf(BARE));
  for (const known of [{ ...BARE, ino: 7 }, { ...BARE, birthtime: new Date(5) }]) {
    assert.equal(identityOf(known), identityOf(known));
  }
});
