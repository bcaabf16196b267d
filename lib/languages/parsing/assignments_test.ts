import { checkView } from "../../../tests/support/graph_cases.ts";

const TYPES: Record<string, string> = {
  py: "class A:\n  def f(self): pass\nclass B:\n  def f(self): pass\n",
  ts: "class A { f() {} }\nclass B { f() {} }\n",
  rb: "class A; def f; end; end\nclass B; def f; end; end\n",
  php: "<?php\nclass A { function f() {} }\nclass B { function f() {} }\n",
  go: "package a\ntype A interface{ f() }\ntype B struct{}\nfunc (B) f() {}\n",
};

/** For each line that calls `f`, the types whose `f` it may be. */
const CASES: [behaviour: string, extension: string, source: string, expected: string[]][] = [
  ["replaces the value before it", "py", "def t():\n x = A()\n x.f()\n x = B()\n x.f()", ["A", "B"]],
  ["replaces the value before it", "ts", "function t() { let x = new A();\nx.f(); x = new B();\nx.f() }", ["A", "B"]],
  ["replaces the value before it", "rb", "def t\nx = A.new\nx.f\nx = B.new\nx.f\nend", ["A", "B"]],
  ["replaces the value before it", "php", "function t() { $x = new A();\n$x->f(); $x = new B();\n$x->f(); }", [
    "A",
    "B",
  ]],
  ["in a branch adds to it after", "py", "def t(c):\n x = A()\n if c:\n  x = B()\n  x.f()\n x.f()", ["B", "A B"]],
  ["without braces adds to it", "ts", "function t(c) { let x = new A(); if (c) x = new B();\nx.f() }", ["A B"]],
  ["with a modifier adds to it", "rb", "def t(c)\nx = A.new\nx = B.new if c\nx.f\nend", ["A B"]],
  ["reaches the next turn of a loop", "py", "def t(c):\n x = A()\n while c:\n  x.f()\n  x = B()", ["A B"]],
  ["does not pass another in its loop", "py", "def t(c):\n x = 0\n while c:\n  x = A()\n  x.f()\n  x = B()", ["A"]],
  ["by a loop hides the value before it", "py", "def t(all):\n x = A()\n for x in all:\n  x.f()", []],
  ["of something unknown leaves no edge", "py", "def t(g):\n x = A()\n x = g()\n x.f()", []],
  ["reaches an earlier closure", "ts", "function t() { let x; const g = () => x.f(); x = new A(); }", ["A"]],
  ["in a closure reaches any use", "ts", "function t() { let x; g(); x.f(); function g() { x = new A(); } }", ["A"]],
  ["leaves a declared type alone", "ts", "function t(x: A) { x = new B(); x.f() }", ["A"]],
  ["leaves a declared type alone", "go", "func t(x A) {\nx = B{}\nx.f()\n}", ["A"]],
];

for (const [behaviour, extension, source, expected] of CASES) {
  Deno.test(`an assignment ${behaviour} (.${extension})`, () =>
    checkView({ [`a.${extension}`]: TYPES[extension] + source }, ({ calls }) => {
      const byLine = Map.groupBy(calls.filter(({ to }) => to.name === "f"), ({ line }) => line);
      return [...byLine.values()].map((group) => group.map(({ to }) => to.qualifiedName[0]).sort().join(" "));
    }, expected));
}
