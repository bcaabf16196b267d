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
