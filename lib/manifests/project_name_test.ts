import assert from "node:assert/strict";
import { catalogOf, json } from "../../tests/support/catalog.ts";
import { MemoryFolder } from "../../tests/support/memory_folder.ts";
import { rootPackage } from "./link.ts";
import { nameFromRootManifest } from "./project_name.ts";

function check(behaviour: string, files: Record<string, string>, expected: string | undefined): void {
  Deno.test(`the project's name ${behaviour}`, async () => {
    assert.equal(nameFromRootManifest(new MemoryFolder(files)), expected);
    assert.equal(rootPackage(await catalogOf(files))?.name?.value, expected);
  });
}

check("is read despite a BOM and CRLF", { "pyproject.toml": '\ufeff[project]\r\nname = "A_b"\r\n' }, "A_b");
check(
  "is that of the product, not its tooling",
  { "package.json": json({ name: "x" }), "go.mod": "module a/b" },
  "a/b",
);
check("passes over a file without one", { "pyproject.toml": "[tool.ruff]", "setup.cfg": "[metadata]\nname=a" }, "a");
check("passes over a malformed file", { "package.json": "{", "deno.json": json({ name: "@a/b" }) }, "@a/b");
check("never comes from a subfolder", { "a/package.json": json({ name: "a" }) }, undefined);
