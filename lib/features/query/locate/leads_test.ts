import assert from "node:assert/strict";
import { codebaseOf } from "../../../../tests/support/codebase.ts";
import { KEEP_NOTHING } from "../query_cache.ts";
import { corpusOf } from "./corpus.ts";
import { leadsOf } from "./leads.ts";
import { needsRoutes, rankDefinitions } from "./locate.ts";
import { readTask } from "./task.ts";

const shop = await codebaseOf({
  "shop/core/tax.py": `def rate(region):
    raise ValueError("no rate is known for %s in the year %d" % (region, 2020))

def total(order):
    return rate(order.region)
`,
  "shop/cli.py": `def options(parser):
    parser.add_argument("--dry-run")
    # A dry run changes nothing.
`,
  "shop/web.py": `from flask import Flask
app = Flask(__name__)

@app.get("/pots/<id>")
def detail(id):
    return id
`,
  "web/a.js": "export function inner() {}\n",
  "web/b.js": "export function outer() {}\n",
});

function leads(task: string): string[] {
  return leadsOf(shop, corpusOf(shop, KEEP_NOTHING), readTask(task))
    .map(({ kind, path, line, strength }) => `${kind} ${path}:${line ?? ""} ${strength.toFixed(1)}`);
}

Deno.test("the innermost frame of the codebase counts most, whichever end of the trace it is at", () => {
  const python = `Traceback (most recent call last):
  File "/env/site-packages/shop/cli.py", line 2, in options
  File "/home/ann/shop/core/tax.py", line 90, in total
  File "/env/site-packages/other/core/tax.py", line 1, in rate`;
  assert.deepEqual(leads(python), ["frame shop/core/tax.py:4 1.0", "frame shop/cli.py:2 0.7"]);
  assert.deepEqual(leads("Oops\n    at inner (/app/web/a.js:1:1)\n    at outer (/app/web/b.js:1:1)"), [
    "frame web/a.js:1 1.0",
    "frame web/b.js:1 0.7",
  ]);
});

Deno.test("a message leads to its format string, and the same words in another order do not", () => {
  assert.deepEqual(leads("ValueError: no rate is known for Wales in the year 1999"), [
    "message shop/core/tax.py:2 1.0",
  ]);
  assert.deepEqual(leads("in the year 1999 no rate is known for Wales"), []);
});

Deno.test("a flag leads to where it is declared, and a path to its file", () => {
  assert.deepEqual(leads("--dry-run writes, see core/tax.py"), [
    "mention shop/core/tax.py: 1.0",
    "flag shop/cli.py:2 1.0",
  ]);
});

Deno.test("a URL leads to the handler of its route", () => {
  const task = "GET /pots/7 is slow";
  assert.deepEqual([task, "pots are slow"].map(needsRoutes), [true, false]);
  assert.match(leads(task).join(), /^route shop\/web.py:\d 1.0$/);
  assert.equal(rankDefinitions(shop, task)[0].symbol.name, "detail");
});
