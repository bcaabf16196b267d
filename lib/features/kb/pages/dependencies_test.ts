import assert from "node:assert/strict";
import { recordLines, stackOf } from "../../../../tests/support/catalog.ts";
import { folderOf } from "../../../base/paths.ts";
import { dependenciesPage } from "./dependencies.ts";

Deno.test("dependenciesPage() says who imports what, and what the project imports without declaring", async () => {
  const imports = [
    ["app/a.py", "yaml"],
    ["tests/test_a.py", "yaml"],
    ["app/a.py", "rich.table"],
    ["examples/e.py", "x"],
    ["tests/test_a.py", "made_by_test"],
  ];
  const stack = await stackOf({
    "requirements.txt": "PyYAML>=6\n",
    "requirements-dev.txt": "pyyaml>=6\nruff\n",
    "examples/requirements.txt": "flask\n",
    ...Object.fromEntries(imports.map(([path]) => [path, "pass\n"])),
  });
  const externalImports = imports
    .map(([from, name]) => ({ from, name, line: 1, ecosystem: "pypi" as const, isStandard: false }));
  const modules = { moduleOf: (path: string) => ({ name: folderOf(path) }) };
  assert.deepEqual(recordLines(dependenciesPage({ codebase: { ...stack, externalImports }, modules })), [
    '{name: PyYAML, declared: ">=6", scope: "dev, runtime", imported_by: ["(tests)", app], cite: "requirements.txt#L1-L1"}',
    '{name: ruff, scope: dev, cite: "requirements-dev.txt#L2-L2"}',
    '{name: rich, ecosystem: pypi, files: 1, imported_by: [app], cite: "app/a.py#L1-L1"}',
  ]);
});
