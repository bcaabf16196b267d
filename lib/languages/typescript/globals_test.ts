import assert from "node:assert/strict";
import { A_WHILE, Checkout } from "../../../tests/support/checkout.ts";
import { callLines } from "../../../tests/support/graph.ts";
import { checkGraph, type GraphCase } from "../../../tests/support/graph_cases.ts";

const page = (...scripts: string[]) => scripts.map((script) => `<script src="${script}"></script>`).join("\n");

const CASES: Record<string, GraphCase> = {
  "the scripts of one page share their globals, and no others do": {
    files: {
      "site/index.html": page("lib/maths.js", "/app.js?v=2", "module.js"),
      "site/other.html": page("other.js"),
      "site/lib/maths.js": `function round() {}
var Chart = {}; Chart.draw = function () {};
window.Menu = { show() {} };
(function () { function hidden() {} })();`,
      "site/app.js": "round(); Chart.draw(); Menu.show(); hidden(); apart();",
      "site/module.js": "export {}; round();",
      "site/other.js": "function apart() { round(); }",
    },
    calls: [
      "site/app.js -> site/lib/maths.js::round",
      "site/app.js -> site/lib/maths.js::Chart.draw",
      "site/app.js -> site/lib/maths.js::window.Menu.show",
    ],
  },
  "a template shares the scripts of its layout": {
    files: {
      "templates/base.html": `${page("{% static 'js/base.js' %}")}{% block scripts %}{% endblock %}`,
      "templates/list.html": `{% extends "base.html" %}${page("{% static 'js/list.js' %}")}`,
      "static/js/base.js": "function toast() {}",
      "static/js/list.js": "toast();",
    },
    calls: ["static/js/list.js -> static/js/base.js::toast"],
  },
  "scripts that no page loads share a name that one of their folder defines": {
    files: {
      "one/a.js": "function sum() {} function start() {} function open() {}",
      "one/b.js": "function start() {}",
      "one/c.js": "sum(); start(); open();",
      "two/d.js": "sum();",
    },
    calls: ["one/c.js -> one/a.js::sum"],
  },
  "a declaration file that is a script holds for the modules of its package": {
    files: {
      "one/package.json": "{}",
      "one/types/env.d.ts": "interface Settings {}",
      "one/a.ts": "export let a: Settings;",
      "two/package.json": "{}",
      "two/b.ts": "export let b: Settings;",
    },
    uses: ["type one/a.ts::a -> one/types/env.d.ts::Settings"],
  },
};

for (const [name, graph] of Object.entries(CASES)) Deno.test(`JavaScript: ${name}`, () => checkGraph(graph));

Deno.test("JavaScript: the globals that a script sees follow the edits of pages and of other scripts", async () => {
  const checkout = new Checkout({ "one/a.js": "sum();", "two/b.js": "function other() {}" });
  async function callsAfter(path: string, text: string): Promise<string[]> {
    checkout.files.write(path, text);
    checkout.clock.milliseconds += A_WHILE;
    return callLines(await checkout.workspace().codebase(checkout.repository, checkout.options));
  }
  const linked = ["one/a.js -> two/b.js::sum"], both = page("one/a.js", "two/b.js");
  assert.deepEqual(await callsAfter("two/b.js", "function sum() {}"), []);
  assert.deepEqual(await callsAfter("index.html", both), linked);
  assert.deepEqual(await callsAfter("index.html", page("one/a.js")), []);
  assert.deepEqual(await callsAfter("index.html", both), linked);
  assert.deepEqual(await callsAfter("two/b.js", "export {};\nfunction sum() {}"), []);
  assert.deepEqual(await callsAfter("two/b.js", "function total() {}"), []);
  assert.deepEqual(await callsAfter("two/b.js", "function sum() {}"), linked);
});
