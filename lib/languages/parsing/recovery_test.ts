import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { checkGraph } from "../../../tests/support/graph_cases.ts";

/** A file of five functions, in which each calls the first. `NAME` stands for a function's name. */
interface Sample {
  path: string;
  before?: string;
  each: string;
  after?: string;
}

const braces = (head: string, indent = "", end = ";") =>
  [`${head} {`, "  if (n > 1) {", `    first(n)${end}`, "  }", `  first(2)${end}`, "}"]
    .map((line) => indent + line).join("\n");

const SAMPLES: Sample[] = [
  { path: "a.c", each: braces("void NAME(int n)") },
  {
    path: "a.cc",
    before: "namespace shop {\nclass Box {\n public:",
    each: braces("void NAME(int n)", "  "),
    after: "};\n}",
  },
  { path: "a.cs", before: "class Box\n{", each: braces("void NAME(int n)", "  "), after: "}" },
  { path: "a.go", before: "package a", each: braces("func NAME(n int)", "", "") },
  { path: "Box.java", before: "class Box {", each: braces("@Override\n  void NAME(int n)", "  "), after: "}" },
  { path: "a.js", each: braces("export function NAME(n)") },
  { path: "a.kt", before: "class Box {", each: braces("fun NAME(n: Int)", "  ", ""), after: "}" },
  { path: "a.php", before: "<?php", each: braces("function NAME($n)") },
  {
    path: "a.py",
    before: "class Box:",
    each: '  def NAME(self, n):\n    """Opens.\nIt does."""\n    if n:\n      self.first(n)\n    self.first(2)',
  },
  {
    path: "a.rb",
    before: "class Box",
    each: "  def NAME(n)\n    if n\n      first(n)\n    end\n    first(2)\n  end",
    after: "end",
  },
  { path: "lib.rs", before: "mod shop {", each: braces("fn NAME(n: u8)", "  "), after: "}" },
  { path: "a.sh", each: "NAME() {\n  if true; then\n    first $(pwd)\n  fi\n  first 2\n}" },
  { path: "a.svelte", before: "<script>", each: braces("function NAME(n)", "  "), after: "</script>\n<p>Box</p>" },
  { path: "a.swift", before: "struct Box {", each: braces("func NAME(_ n: Int)", "  ", ""), after: "}" },
  { path: "a.ts", before: "namespace Shop {", each: braces("function NAME(n: number)", "  "), after: "}" },
];

/** What a half-finished edit does to a line. */
const DAMAGES: ((line: string) => string)[] = [
  (line) => line.replace(/[)}](?=[^)}]*$)|\bend$|\bfi$/, ""),
  (line) => `${line} more(`,
  (line) => `${line} {`,
  (line) => `${line} [1,`,
  (line) => `${line} "text`,
];

/** The symbols and calls outside the function `broken`. */
async function surroundings({ path, before = "", each, after = "" }: Sample, broken: string) {
  const functions = ["first", "second", "broken", "fourth", "fifth"]
    .map((name) => (name === "broken" ? broken : each).replace("NAME", name));
  const { symbols, calls } = await codebaseOf({ [path]: [before, ...functions, after, ""].join("\n") });
  const isOther = (id: string) => /(?:first|second|fourth|fifth)$/.test(id);
  return {
    symbols: symbols.filter(({ id }) => isOther(id)).map(({ id, start }) => `${id} ${start}`),
    calls: [
      ...new Set(calls.filter(({ from }) => isOther(from?.id ?? "")).map(({ from, to }) => `${from?.id} -> ${to.id}`)),
    ],
  };
}

for (const sample of SAMPLES) {
  Deno.test(`a syntax error in ${sample.path} costs no other function, nor its calls`, async () => {
    const clean = await surroundings(sample, sample.each);
    assert.equal(clean.symbols.length, 4);
    assert.ok(clean.calls.length >= 3);
    const lines = sample.each.split("\n");
    for (const damage of DAMAGES) {
      for (const row of [lines.length - 4, lines.length - 3, lines.length - 1]) {
        const broken = lines.with(row, damage(lines[row])).join("\n");
        assert.deepEqual(await surroundings(sample, broken), clean, broken);
      }
    }
  });
}

Deno.test("a broken statement leaves its function the other calls, and is the line that is reported", () =>
  checkGraph({
    files: { "a.js": "function a() {\n  if (x) {\n    c();\n  b();\n}\nfunction b() {\n  c();\n}\nfunction c() {}\n" },
    calls: ["a.js::a -> a.js::b", "a.js::b -> a.js::c"],
    problems: ["a.js 2"],
  }));
