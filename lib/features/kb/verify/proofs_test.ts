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

const OPEN = `  - {name: open, kind: function, cite: "box.ts#L1-L1"}`;
const LID = `  - {name: lid, also: [{cite: "box.ts#L1-L1"}], cite: "lid.ts#L1-L1"}`;

/** The faults and cites of a list of records, checked after `[OPEN, LID]` was, and how many cites that had to prove. */
function relist(rows: string[], source: FileContents = {}): { faults: string[]; total: number; proved: number } {
  const { cache } = testWorkspace();
  const check = (rows: string[], source: FileContents) => {
    const snapshot = takeSnapshot(memoryRepository({ ...SOURCE, ...source }));
    const texts = new Map([["why.md", handWrittenPage("why", ["```yaml", "symbols:", ...rows, "```"].join("\n"))]]);
    const proofs = new Proofs(cache, snapshot), files = new Set<string>();
    const [{ faults, cites }] = checkPages(texts, { snapshot, files, proofs });
    const [cold] = checkPages(texts, { snapshot, files });
    assert.deepEqual([faults, cites], [cold.faults, cold.cites]);
    proofs.save();
    return { faults: faults.map(({ kind }) => kind), total: cites.total, proved: proofs.checked.cites };
  };
  assert.deepEqual(check([OPEN, LID], {}), { faults: [], total: 3, proved: 3 });
  return check(rows, source);
}

Deno.test("of a page that changed, only the records that are new or cite a changed file are proven", () => {
  assert.deepEqual(relist([LID, OPEN]), { faults: [], total: 3, proved: 0 });
  assert.deepEqual(relist([`  - {cite: "lid.ts#L1-L1"}`, OPEN, LID]), { faults: [], total: 4, proved: 1 });
  assert.deepEqual(relist([OPEN, LID], { "lid.ts": "// Edited.\n" }), { faults: [], total: 3, proved: 2 });
});

Deno.test("a proven record hides no fault, and moves none to another line", () => {
  assert.deepEqual(relist([OPEN, LID], { "box.ts": "function shut() {}\n" }).faults, ["cite"]);
  assert.deepEqual(relist([LID, OPEN, OPEN.replace("open", "shut")]).faults, ["cite"]);
});
