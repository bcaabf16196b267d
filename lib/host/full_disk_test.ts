import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Scratch } from "../../tests/support/scratch.ts";
import { makeChanges, planChanges } from "./amending.ts";
import { DiskFolder } from "./disk_folder.ts";

/** Until disposed, the disk has room for so many writes, and then for the first byte of each. */
function fillDisk(writesLeft: number): Disposable {
  const { writeFileSync } = Deno;
  Deno.writeFileSync = (path, bytes, options) => {
    if (writesLeft-- > 0) return writeFileSync(path, bytes, options);
    writeFileSync(path, bytes.subarray(0, 1), options);
    throw Object.assign(new Error("No space left on device"), { code: "ENOSPC" });
  };
  return { [Symbol.dispose]: () => Deno.writeFileSync = writeFileSync };
}

function check(name: string, writesLeft: number, change: (root: string) => void): void {
  Deno.test(`a disk that fills during ${name} is named, and the files stay as they were`, () => {
    using scratch = new Scratch({ "a.md": "old", "b.md": "old" });
    using _full = fillDisk(writesLeft);
    assert.throws(() => change(scratch.root), /b\.md": the disk is full/);
    assert.deepEqual(scratch.files().map((path) => scratch.text(path)), ["old", "old"]);
  });
}

check("the write of a note", 0, (root) => new DiskFolder(root).write("b.md", "new"));

check("the second of two amendments", 1, (root) => {
  const amendments = ["a.md", "b.md"].map((path) => ({ path, before: Buffer.from("old"), after: Buffer.from("new") }));
  makeChanges(planChanges(amendments, { root, places: {}, paths: [/\.md$/] }).changes);
});

for (const [code, cause] of [["EROFS", /the file system is read-only/], ["EACCES", /permission denied/]] as const) {
  Deno.test(`an output that answers ${code} is named, and its note stays as it was`, () => {
    using scratch = new Scratch({ "a.md": "old" });
    const { writeFileSync } = Deno;
    using _restore = { [Symbol.dispose]: () => Deno.writeFileSync = writeFileSync };
    Deno.writeFileSync = () => {
      throw Object.assign(new Error("Refused"), { code });
    };
    assert.throws(() => new DiskFolder(scratch.root).write("a.md", "new"), new RegExp(`a\\.md": ${cause.source}`));
    assert.deepEqual(scratch.files().map((path) => scratch.text(path)), ["old"]);
  });
}
