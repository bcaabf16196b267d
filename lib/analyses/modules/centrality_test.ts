import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { sortedBy } from "../../base/order.ts";
import { fileCentrality } from "./centrality.ts";
import { findModules } from "./mod.ts";

function check(name: string, files: Record<string, string>, expected: string): void {
  Deno.test(`fileCentrality() ${name}`, async () => {
    const codebase = await codebaseOf(files);
    const [[first]] = sortedBy(fileCentrality(codebase, findModules(codebase).all), ([, score]) => -score);
    assert.equal(first, expected);
  });
}

check("puts the file that others import first", {
  "a.py": "import z\na = 1\n",
  "b.py": "import z\nb = 1\n",
  "z.py": "z = 1\n",
}, "z.py");

check("goes by signatures inside a Go package", {
  "a.go": "package m\nfunc A(c *Context) {}\n",
  "b.go": "package m\nfunc B() Context { return Context{} }\n",
  "z.go": "package m\ntype Context struct{}\n",
}, "z.go");
