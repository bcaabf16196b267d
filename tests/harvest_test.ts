import assert from "node:assert/strict";
import type { LaneReport } from "../lib/features/harvest/reports.ts";
import { plumb } from "./support/cli.ts";
import { startMcp } from "./support/mcp.ts";
import { Scratch } from "./support/scratch.ts";

const FILES = {
  "shop/src/cart.py": "def add(item, cart=[]):\n    cart.append(item)\n",
  "shop/docs/adr/1.md": "Carts fill through `add` (`cart.py`).\n",
};
const REPORT: LaneReport = {
  opportunities: [{
    title: "`add` shares one mutable default for `cart` between all calls and changes it",
    kind: "bug-risk",
    pointer: "src/cart.py::add",
    evidence: "docs/adr/1.md#L1 points to src/cart.py::add; the code at src/cart.py#L1 shares one mutable default " +
      "for `cart` between all calls and changes it",
    confidence: "high",
  }],
  omitted_count: 0,
};

Deno.test("harvest writes an objective, and a manifest from which one lane can be mined", async () => {
  using scratch = new Scratch(FILES);
  const whole = await plumb(scratch.root, "harvest", "shop", "--docs", "docs/adr");
  assert.match(whole.stdout, /^Replace mutable default arguments\n/);
  assert.deepEqual(scratch.files("shop/.plumb/harvest"), ["manifest.json", "objective.json", "objective.md"]);

  const manifest = "shop/.plumb/harvest/manifest.json";
  const lane = await plumb(scratch.root, "harvest", "shop", "--manifest", manifest, "--lane", "root-1");
  assert.deepEqual([lane.code, JSON.parse(lane.stdout)], [0, REPORT]);
});

Deno.test("harvest says where it looked for docs", async () => {
  using scratch = new Scratch(FILES);
  const { code, stderr } = await plumb(scratch.root, "harvest", "shop");
  assert.equal(code, 2);
  assert.match(stderr, /no docs folder at "shop\/docs\/learned"/);
  const named = await plumb(scratch.root, "harvest", "shop", "--docs", "notes");
  assert.match(named.stderr, /"notes" is neither in the codebase nor in the current folder/);
});

Deno.test("the harvest tool answers, and writes only the index without --artifacts", async () => {
  using scratch = new Scratch(FILES);
  await using session = await startMcp(scratch.root, "shop");
  assert.deepEqual((await session.ask("harvest", { docs: "docs/adr", lane: "root-1" })).answer, REPORT);
  assert.match((await session.ask("harvest", { docs: "docs/adr" })).text, /1 item, 0 in the backlog/);
  assert.deepEqual(scratch.filesBesidesIndex(), Object.keys(FILES).sort());
});
