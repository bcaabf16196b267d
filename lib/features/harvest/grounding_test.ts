import assert from "node:assert/strict";
import { harvestPorts, jsonFile, LARGE_FILE, mineRoot } from "../../../tests/support/harvest.ts";
import { ScratchGit } from "../../../tests/support/scratch_git.ts";
import { harvestLane } from "./mod.ts";

const FILES = {
  "src/cart.py": "class Cart:\n    def total(self, items=None):\n        return tax(1)\ndef tax(n):\n    return n\n",
  "docs/learned/a.md": "See `Cart.total`.",
};
const TOTAL = "src/cart.py::Cart.total";
const CANDIDATE = {
  title: "Rounds wrongly",
  kind: "bug-risk",
  pointer: TOTAL,
  evidence: "docs/learned/a.md",
  confidence: "high",
};

function check(name: string, change: Partial<typeof CANDIDATE>, expected?: string, files = {}): void {
  Deno.test(`a supplied candidate is ${expected ? "kept" : "dropped"} with ${name}`, async () => {
    const report = await mineRoot({ ...FILES, ...files }, [{ ...CANDIDATE, ...change }]);
    assert.deepEqual(report.opportunities.map(({ pointer }) => pointer), expected ? [expected] : []);
    assert.equal(report.omitted_count, 0);
  });
}

check("a pointer that is not canonical", { pointer: ".\\src//cart.py::total" }, TOTAL);
check("a bare name that two classes of its file have", { pointer: "src/tills.py::total()" }, "src/tills.py::total", {
  "src/tills.py": "class A:\n    def total(self): ...\nclass B:\n    def total(self): ...\n",
});
check("a folder", { pointer: "src/" }, "src");
for (
  const pointer of ["src/gone.py", "src/cart.py::gone", "SRC/cart.py", "../src/cart.py", "/src/cart.py", "tax", "."]
) {
  check(`the unresolved pointer ${pointer}`, { pointer });
}
check("a mutable default that is gone", { title: "Mutable default argument" });
check("a handler that is gone", { title: "Swallows failures" });
check("a call that is gone", { title: "Still calls `old_tax`" });
check("a call that is there", { title: "Still calls `tax()`" }, TOTAL);
check("unused code that is used", { title: "Unused helper", pointer: "src/cart.py::tax" });
check("low confidence alone", { confidence: "low" });
check("low confidence and a second doc", { confidence: "low" }, TOTAL, { "docs/learned/b.md": "`Cart.total` again" });
const ELSEWHERE = { "docs/learned/a.md": "Totals round wrongly.", "docs/learned/data.md": "See `Cart.total`." };
check("a second doc where the first has no pointer", { confidence: "low", evidence: "a.md" }, TOTAL, ELSEWHERE);
check("no doc but its own", { confidence: "low", evidence: "data.md" }, undefined, ELSEWHERE);
check("a second doc in another lane", { confidence: "low" }, undefined, { "docs/learned/x/b.md": "`Cart.total`" });
check("a second site that is only asserted", {
  confidence: "low",
  evidence: "docs/learned/a.md; also `src/cart.py::tax`",
});

Deno.test("a finding in a folder needs a second site with the same problem", async () => {
  const one = { "docs/learned/a.md": "See `src/pay/`.", "src/pay/a.py": "def f(a=[]):\n    return a\n" };
  assert.deepEqual((await mineRoot(one)).opportunities, []);
  const { opportunities: [first] } = await mineRoot({ ...one, "src/pay/b.py": "def g(b={}):\n    return b\n" });
  assert.equal(first.confidence, "low");
  assert.match(first.evidence, /\nCorroborated: src\/pay\/b.py::g has the same problem$/);
});

Deno.test("a revert corroborates the function that it changed, and no other", async () => {
  using scratch = new ScratchGit(FILES);
  scratch.commitAll();
  scratch.write({ "src/cart.py": FILES["src/cart.py"].replace("tax(1)", "tax(2)") });
  scratch.git("commit", "--quiet", "--all", "--message=Fix rounding");
  const candidates = jsonFile(
    [TOTAL, "src/cart.py::tax"].map((pointer) => ({ ...CANDIDATE, pointer, confidence: "low" })),
  );
  const mine = () => harvestLane("root-1", { candidates, largeFile: LARGE_FILE }, harvestPorts(scratch.repository()));
  assert.deepEqual((await mine()).opportunities, []);

  scratch.git("revert", "--no-edit", "HEAD");
  const { opportunities } = await mine();
  assert.deepEqual(opportunities.map(({ pointer }) => pointer), [TOTAL]);
  assert.match(opportunities[0].evidence, /Corroborated: it was changed by \w{12} "Revert/);
});
