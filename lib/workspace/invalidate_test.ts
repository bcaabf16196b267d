/** An edit for each way in which one file bears on another. Random edits seldom make some of them. */

import { ComparedCheckout } from "../../tests/support/against_cold.ts";

interface Case {
  files: Record<string, string>;
  /** A path, and a replacement in that file. */
  edit: [string, string, string];
}

const EXPRESS = 'import express from "express";\nconst app = express();\n';

const CASES: Record<string, Case> = {
  "a prefix in a file of routes": {
    files: {
      "src/A.php":
        `<?php\nuse Symfony\\Component\\Routing\\Attribute\\Route;\nclass A { #[Route("/a")] function f() {} }\n`,
      "config/routes.yaml": "all: { resource: ../src, prefix: /v1 }\n",
    },
    edit: ["config/routes.yaml", "v1", "v2"],
  },
  "a class that comes to implement an interface with routes": {
    files: {
      "A.java": 'import jakarta.ws.rs.*;\n@Path("a") interface A { @GET void f(); }\n',
      "B.java": "class B { public void f() {} }\n",
    },
    edit: ["B.java", "class B", "class B implements A"],
  },
  "a procedure in a file that does not import its framework": {
    files: {
      "t.ts": 'import { initTRPC } from "@trpc/server";\nexport const t = initTRPC.create();\n',
      "a.ts": 'import { t } from "./t";\nexport const a = t.router({ f: t.procedure.query(() => 1) });\n',
    },
    edit: ["a.ts", "query", "mutation"],
  },
  "a member that was missing": {
    files: { "a.py": "class A:\n  def g(self): pass\n", "b.py": "from a import A\nA().f()\n" },
    edit: ["a.py", "def g", "def f"],
  },
  "a member that a third file adds": {
    files: {
      "a.js": "exports.A = class A {};\n",
      "b.js": 'const { A } = require("./a");\nA.prototype.g = function () {};\n',
      "c.js": 'const { A } = require("./a");\nnew A().f();\n',
    },
    edit: ["b.js", ".g", ".f"],
  },
  "a name that was missing in a package": {
    files: { "a.go": "package m\nfunc G() {}\n", "b.go": "package m\nfunc H() { F() }\n" },
    edit: ["a.go", "G", "F"],
  },
  "a base that a third file adds": {
    files: {
      "src/lib.rs": "mod b;\nmod c;\npub struct A;\npub struct B;\npub trait T { fn f(&self) {} }\n",
      "src/b.rs": "use crate::*;\nimpl T for B {}\n",
      "src/c.rs": "use crate::*;\nfn g(a: A) { a.f(); }\n",
    },
    edit: ["src/b.rs", "for B", "for A"],
  },
  "a method that an embedded interface gains": {
    files: {
      "a.go": "package m\ntype I interface {\nF()\n}\n",
      "b.go": "package m\ntype J interface { I }\n",
      "c.go": "package m\ntype A struct{}\nfunc (A) F() {}\n",
    },
    edit: ["a.go", "F()", "F()\nG()"],
  },
  "an import that is passed on": {
    files: {
      "a.py": "def f(): pass\ndef g(): pass\n",
      "b.py": "from a import f as h\n",
      "c.py": "from b import h\nh()\n",
    },
    edit: ["b.py", "f as", "g as"],
  },
  "an export that was missing": {
    files: {
      "a.ts": "function f() {}\nexport { f as g };\n",
      "b.ts": 'export * from "./a";\n',
      "c.ts": 'import { h } from "./b";\nh();\n',
    },
    edit: ["a.ts", "as g", "as h"],
  },
  "a file that joins another package": {
    files: { "A.java": "package x;\nclass A {}\n", "B.java": "package y;\nclass B extends A {}\n" },
    edit: ["A.java", "package x", "package y"],
  },
  "another path in tsconfig.json": {
    files: {
      "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./a/*"] } } }',
      "a/x.ts": "export function f() {}\n",
      "b/x.ts": "export function f() {}\n",
      "c.ts": 'import { f } from "@/x";\nf();\n',
    },
    edit: ["tsconfig.json", "./a/", "./b/"],
  },
  "another module in go.mod": {
    files: {
      "go.mod": "module x.test/m\n",
      "a/a.go": "package a\nfunc F() {}\n",
      "b.go": 'package m\nimport "x.test/m/a"\nfunc G() { a.F() }\n',
    },
    edit: ["go.mod", "x.test", "y.test"],
  },
  "a route that a body gains": {
    files: { "a.ts": `${EXPRESS}function f() {\napp.get("env");\n}\napp.use("/");\n` },
    edit: ["a.ts", '"env"', '"/x", f'],
  },
  "a caller that names a variable": {
    files: {
      "a.py": "import os\ndef setting(name):\n  return os.environ[name]\n",
      "b.py": 'from a import setting\ndef f():\n  print("PORT")\n',
    },
    edit: ["b.py", "print", "setting"],
  },
  "a handler whose lines shift": {
    files: {
      "app/A.php": "<?php\nclass A { public function f() {} }\n",
      "routes/web.php": '<?php\nuse Illuminate\\Support\\Facades\\Route;\nRoute::get("/x", [A::class, "f"]);\n',
    },
    edit: ["app/A.php", "class", "\n\nclass"],
  },
  "an enum that hides its constants": {
    files: { "a.h": "enum Size { SMALL, LARGE };\n", "b.cc": '#include "a.h"\nint f() { return LARGE; }\n' },
    edit: ["a.h", "enum Size", "enum class Size"],
  },
  "a doc comment that is the help of a command in another file": {
    files: {
      "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nclap = "4"\n',
      "src/main.rs": `mod a;
use clap::{Parser, Subcommand};
#[derive(Parser)]
struct Cli {
  #[command(subcommand)]
  action: Action,
}
#[derive(Subcommand)]
enum Action { Fill(a::Fill) }
`,
      "src/a.rs": "/// Fills it.\n#[derive(clap::Args)]\npub struct Fill {}\n",
    },
    edit: ["src/a.rs", "Fills", "Empties"],
  },
  "two assignments that change places": {
    files: {
      "a.py": "class A:\n  def f(self): pass\nclass B:\n  def f(self): pass\nx = A()\nx = B()\n",
      "b.py": "from a import x\nx.f()\n",
    },
    edit: ["a.py", "x = A()\nx = B()", "x = B()\nx = A()"],
  },
  "a source file that turns binary": {
    files: { "a.ts": "export function f() {}\n", "b.ts": 'import { f } from "./a";\nf();\n' },
    edit: ["a.ts", "export", "\0\0export"],
  },
};

for (const [name, { files, edit: [path, old, replacement] }] of Object.entries(CASES)) {
  Deno.test(`the index follows ${name}, and back`, async () => {
    const checkout = new ComparedCheckout(files);
    for (const text of [files[path], files[path].replace(old, replacement), files[path]]) {
      checkout.files.write(path, text);
      await checkout.assertIsCold("codebase", false);
    }
  });
}

/** The last file of each comes, and goes again. */
const NEW_FILES: Record<string, Record<string, string>> = {
  "a module that is reached through its package": {
    "shop/__init__.py": "",
    "app.py": "import shop\nshop.lids.seal()\n",
    "shop/lids.py": "def seal(): pass\n",
  },
  "a file of fixtures": {
    "box.py": "class Box:\n  def open(self): pass\n",
    "tests/test_box.py": "def test_open(box):\n  box.open()\n",
    "conftest.py": "import pytest\nfrom box import Box\n@pytest.fixture\ndef box():\n  return Box()\n",
  },
  "a file of methods": {
    "go.mod": "module shop\n",
    "box/box.go": "package box\ntype Box struct{}\ntype Sealer interface{ Seal() }\n",
    "make/make.go": 'package make\nimport "shop/box"\nfunc New() box.Box { return box.Box{} }\n',
    "main.go": 'package main\nimport "shop/make"\nfunc main() { make.New().Seal() }\n',
    "box/seal.go": "package box\nfunc (Box) Seal() {}\n",
  },
  "a module that hides a folder's index, behind a re-export": {
    "lid/index.ts": "export function seal() {}\n",
    "all.ts": 'export * from "./lid";\n',
    "app.ts": 'import { seal } from "./all";\nseal();\n',
    "lid.ts": "export function seal() {}\n",
  },
  "an imported picture": { "app.ts": 'import logo from "./logo.png";\n', "logo.png": "\0" },
  "the only file of its language": { "app.py": "", "main.go": "package main\ntype A int\nfunc (A) f() {}\n" },
};

for (const [what, files] of Object.entries(NEW_FILES)) {
  Deno.test(`the index is a cold run's when ${what} comes and goes`, async () => {
    const [path, text] = Object.entries(files).at(-1)!;
    const checkout = new ComparedCheckout(Object.fromEntries(Object.entries(files).slice(0, -1)));
    await checkout.assertIsCold("codebase", false);
    checkout.files.write(path, text);
    await checkout.assertIsCold("codebase", false);
    checkout.files.remove(path);
    await checkout.assertIsCold("codebase", false);
  });
}
