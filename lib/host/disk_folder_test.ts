import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { FileError } from "../base/errors.ts";
import { DiskFolder } from "./disk_folder.ts";

/** A folder `in` with links to its neighbour `out`. */
function withLinksOut(): { scratch: Scratch; folder: DiskFolder } & Disposable {
  const scratch = new Scratch({ "in/a.txt": "a", "out/b.txt": "b" });
  scratch.link("in/folder", "../out");
  scratch.link("in/file", "../out/b.txt");
  return { scratch, folder: new DiskFolder(scratch.path("in")), [Symbol.dispose]: () => scratch[Symbol.dispose]() };
}

Deno.test("DiskFolder reads nothing through a link or from outside its root", () => {
  using place = withLinksOut();
  const { scratch, folder } = place;
  for (const path of ["folder/b.txt", "../out/b.txt", "x/../../out/b.txt", scratch.path("out/b.txt"), "a.txt\0"]) {
    assert.equal(folder.stat(path), undefined, path);
    assert.throws(() => folder.read(path), FileError);
  }
  assert.equal(folder.stat("file")?.kind, "link");
  assert.throws(() => folder.read("file"), /link/);
  assert.throws(() => folder.list("folder"), /link/);
});

Deno.test("DiskFolder changes nothing through a link or outside its root", () => {
  using place = withLinksOut();
  const { scratch, folder } = place;
  for (const path of ["folder/b.txt", "folder/new/c.txt", "../out/b.txt", ""]) {
    assert.throws(() => folder.write(path, "changed"), FileError);
    assert.throws(() => folder.lock(path), FileError);
  }
  assert.throws(() => folder.lock("file"), /link/);
  folder.remove("folder/b.txt");
  folder.write("file", "replaced");
  assert.deepEqual([scratch.files("out"), scratch.text("out/b.txt")], [["b.txt"], "b"]);
  assert.equal(folder.stat("file")?.kind, "file");
});

Deno.test("readLink() makes an absolute link into the tree relative", () => {
  using scratch = new Scratch({ "a/b.txt": "" });
  scratch.link("c/link", scratch.path("a/b.txt"));
  assert.equal(new DiskFolder(scratch.root).readLink("c/link"), "../a/b.txt");
});

Deno.test("DiskFolder does not open a FIFO", () => {
  using scratch = new Scratch();
  scratch.run("", "mkfifo", "pipe");
  const folder = new DiskFolder(scratch.root);
  assert.deepEqual(folder.list(""), [{ name: "pipe", kind: "special" }]);
  assert.throws(() => folder.read("pipe"), { reason: "not a regular file" });
  assert.throws(() => folder.lock("pipe"), { reason: "not a regular file" });
});

Deno.test("write() makes folders and leaves no temporary file, even when it fails", () => {
  using scratch = new Scratch();
  const folder = new DiskFolder(scratch.path("new/root"));
  folder.write("a/b/c.txt", "é");
  assert.throws(() => folder.write("a/b", ""), (error: FileError) => !error.reason.includes(scratch.root));
  assert.deepEqual([scratch.files(), scratch.text("new/root/a/b/c.txt")], [["new/root/a/b/c.txt"], "é"]);
});

Deno.test("write() keeps the permissions of the file that it replaces", () => {
  using scratch = new Scratch({ "private.md": "old" });
  Deno.chmodSync(scratch.path("private.md"), 0o600);
  new DiskFolder(scratch.root).write("private.md", "new");
  assert.equal(Deno.statSync(scratch.path("private.md")).mode! & 0o777, 0o600);
});

Deno.test("remove() takes the folders that it empties, but not the root", () => {
  using scratch = new Scratch({ "a/b/c.txt": "", "a/d.txt": "" });
  const folder = new DiskFolder(scratch.root);
  folder.remove("a/b/c.txt");
  assert.deepEqual(folder.list("a"), [{ name: "d.txt", kind: "file" }]);
  folder.remove("a/d.txt");
  assert.deepEqual(folder.list(""), []);
});

Deno.test("lock() admits one holder at a time", () => {
  using scratch = new Scratch();
  const lock = () => new DiskFolder(scratch.root).lock("x/lock");
  {
    using first = lock();
    assert.ok(first);
    assert.equal(lock(), undefined);
  }
  using next = lock();
  assert.ok(next);
});

Deno.test("identity() survives a write and differs between folders", () => {
  using scratch = new Scratch({ "a/x": "", "b/x": "" });
  const folder = new DiskFolder(scratch.path("a"));
  const identity = folder.identity();
  folder.write("y", "");
  assert.equal(folder.identity(), identity);
  assert.notEqual(new DiskFolder(scratch.path("b")).identity(), identity);
});
