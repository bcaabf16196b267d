import assert from "node:assert/strict";
import { codebaseOf } from "../../../../tests/support/codebase.ts";
import { locateAnswer } from "../answers.ts";
import { renderLocate } from "../render.ts";
import { locate, rankDefinitions } from "./locate.ts";

const shop = await codebaseOf({
  "src/billing/index.ts": `/** Sends an invoice. */
export function sendInvoice(order) { return order.total; }
export function refund(order) { /* rounds the currency down */ }
`,
  "src/cart.ts": `import { sendInvoice } from "./billing";\nexport function checkout(cart) { sendInvoice(cart); }\n`,
  "src/rate-limit.ts": "export function throttle() {}\n",
  "src/fixes.ts": "// fix fix fix should should when when\nexport const patched = 1;\n",
  "src/cart.test.ts": `import { checkout } from "./cart";\ntest("checkout of a cart is flaky", () => checkout());\n`,
});

const TASKS = {
  "Refunds are rounded wrongly": "src/billing/index.ts",
  "sendInvoice throws": "src/billing/index.ts",
  "fix(billing): should work when empty": "src/billing/index.ts",
  "the rate limit is too low": "src/rate-limit.ts",
  "TypeError at /srv/app/src/cart.ts:2:14": "src/cart.ts",
  "checkout of a cart": "src/cart.ts",
  "the flaky checkout test": "src/cart.test.ts",
  "checkout of a cart fails in my test": "src/cart.ts",
  "throttle lets too much through\n\n### Versions\ninvoice: 1.2.0\nrefund: 2.0.1\ncurrency: 3.1": "src/rate-limit.ts",
};

for (const [task, path] of Object.entries(TASKS)) {
  Deno.test(`locate puts ${path} first for ${JSON.stringify(task)}`, () =>
    assert.equal(locate(shop, task, 2000).files[0].path, path));
}

Deno.test("locate outlines the symbols that match, the best first", () => {
  assert.deepEqual(renderLocate(locateAnswer.parse(locate(shop, "invoices", 2000))).slice(0, 2), [
    "src/billing/index.ts",
    "  L2-L2 function sendInvoice(order) — Sends an invoice.",
  ]);
  assert.deepEqual(renderLocate(locate(shop, "zebra", 2000)), ["No file has the words of this task"]);
});

Deno.test("locate keeps to its budget, and counts the files that it leaves out", () => {
  for (const budget of [20, 30, 50]) {
    const answer = locate(shop, "checkout invoice order cart", budget);
    assert.ok(renderLocate(answer).join("\n").length <= 4 * budget);
    assert.equal(answer.files.length + answer.omitted, 3);
  }
});

Deno.test("definitions are ranked across files, each with the lines that match", () => {
  const ranked = rankDefinitions(shop, "Refunds are rounded wrongly");
  assert.deepEqual(ranked.map(({ symbol, lines }) => [symbol.id, lines]), [["src/billing/index.ts::refund", [3]]]);
});

Deno.test("a file ranks below product code if it is a copy of another project's, or holds mostly tests", async () => {
  const tests = ["a", "b", "c", "d", "e"].map((name) => `def test_${name}(): parse_header()\n`).join("");
  const codebase = await codebaseOf({
    "app/extern/headers.py": "def parse_header(header): return header\n",
    "checks/headers.py": tests,
    "app/request.py": "def read(header): return parse(header)\n",
  });
  assert.equal(locate(codebase, "parse a header", 2000).files[0].path, "app/request.py");
});

Deno.test("a file that a named function calls is found without having a word of the task", async () => {
  const codebase = await codebaseOf({
    "pay.ts": `import { trim } from "./cents";\nexport function payOut() { return trim(); }\n`,
    "cents.ts": "export function trim() {}\n",
    "other.ts": "export function idle() {}\n",
  });
  assert.deepEqual(locate(codebase, "payOut() is off", 2000).files.map(({ path }) => path), ["pay.ts", "cents.ts"]);
});
