import assert from "node:assert/strict";
import { recordLines, stackOf } from "../../../../tests/support/catalog.ts";
import { techStackPage } from "./tech_stack.ts";

Deno.test("techStackPage() gives each runtime constraint, and the locked version of a framework", async () => {
  const codebase = await stackOf({
    "pyproject.toml": '[project]\nrequires-python = ">=3.10"\ndependencies = ["Flask>=3"]\n',
    "poetry.lock": '[[package]]\nname = "flask"\nversion = "3.10"\n',
    ".python-version": "3.12\n",
    "app.py": "pass\n",
  });
  assert.deepEqual(recordLines(techStackPage({ codebase })), [
    "{name: Python, files: 1, lines: 1, product_files: 1}",
    '{name: Python, version: "3.12", cite: ".python-version#L1-L1"}',
    '{name: Python, version: ">=3.10", cite: "pyproject.toml#L2-L2"}',
    '{name: poetry, cite: "poetry.lock#L1-L1"}',
    '{name: Flask, version: "3.10", scope: runtime, cite: "pyproject.toml#L3-L3"}',
  ]);
});
