import assert from "node:assert/strict";
import { handWrittenPage } from "../../../../tests/support/knowledge_base.ts";
import { type FileContents, memoryRepository } from "../../../../tests/support/memory_folder.ts";
import { testWorkspace } from "../../../../tests/support/workspace.ts";
import { takeSnapshot } from "../../../files/snapshot.ts";
import { checkPages } from "./pages.ts";
import { Proofs } from "./proofs.ts";

const SOURCE = { "box.ts": "function open() {}\n", "lid.ts": "" };
const PAGE = handWrittenPage("why", "See [how](how.md) and plan.zig:3.\n\ncite: box.ts#L1-L1 symbol: open");

/** The kinds of fault that a second run finds in a page that was sound, and whether it read any source. */
function recheck(change: { source?: FileContents; page?: string; files?: string[] }): [string[], boolean] {
  const { cache } = testWorkspace();
  const check = ({ source, page = PAGE, files = ["how.md"] }: typeof change): [string[], boolean] => {
    const taken = takeSnapshot(memoryRepository({ ...SOURCE, ...source }));
    let hasRead = false;
    const snapshot = { ...taken, text: (path: string) => (hasRead = true, taken.text(path)) };
    const proofs = new Proofs(cache, snapshot);
    const [{ faults, cites }] = checkPages(new Map([["why.md", page]]), { snapshot, files: new Set(files), proofs });
    proofs.save();
    assert.equal(cites.total, 1);
    return [faults.map(({ kind }) => kind), hasRead];
  };
  assert.deepEqual(check({}), [[], true]);
  return check(change);
}

Deno.test("a page is not checked again while it and the files that it cites are the same", () => {
  assert.deepEqual(recheck({ source: { "lid.ts": "// Edited.\n" } }), [[], false]);
});

Deno.test("a proof hides no fault that a change brings", () => {
  assert.deepEqual(recheck({ source: { "box.ts": "function shut() {}\n" } }), [["cite"], true]);
  assert.deepEqual(recheck({ page: PAGE.replace("open", "shut") }), [["cite"], true]);
  assert.deepEqual(recheck({ source: { "plan.zig": "" } }), [["shorthand"], true]);
  assert.deepEqual(recheck({ files: [] }), [["link"], false]);
});
