import assert from "node:assert/strict";
import { catalogOf, json } from "../../testing/catalog.ts";
import type { Ecosystem } from "../types.ts";
import { outsidePackageFinder } from "./usage.ts";

Deno.test("outsidePackageFinder() names the declaration that provides an import", async () => {
  const catalog = await catalogOf({
    "package.json": json({ dependencies: { old: "npm:ms@1", zod: "3", "@types/estree": "1" } }),
    "web/package.json": json({ dependencies: { zod: "4", ui: "workspace:*" } }),
    "requirements.txt": "PyYAML==6.0\ngoogle-cloud-storage\nFlask_Login\n",
    "go.mod": "module m\nrequire x.io/a v1.0.0\nrequire x.io/a/b v2.0.0\n",
  });
  const cases: [Ecosystem, from: string, name: string, expected: string[]][] = [
    ["npm", "web/a.ts", "zod", ["npm:zod@4"]],
    ["npm", "web/a.ts", "old", ["npm:ms@1"]],
    ["npm", "web/a.ts", "ui", []],
    ["npm", "a.ts", "estree", ["npm:@types/estree@1"]],
    ["pypi", "a.py", "yaml.nodes", ["pypi:pyyaml@6.0"]],
    ["pypi", "a.py", "google.cloud.storage.blob", ["pypi:google-cloud-storage"]],
    ["pypi", "a.py", "flask_login", ["pypi:flask-login"]],
    ["pypi", "a.py", "zod", []],
    ["go", "a.go", "x.io/a/b/c", ["go:x.io/a/b@v2.0.0"]],
    ["go", "a.go", "x.io/ab", []],
  ];
  for (const [ecosystem, from, name, expected] of cases) {
    const externalImports = [{ ecosystem, from, name, line: 1, isStandard: false }];
    assert.deepEqual(outsidePackageFinder({ catalog, externalImports })([from]), expected, name);
  }
});
