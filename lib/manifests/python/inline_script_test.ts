import assert from "node:assert/strict";
import { catalogOf } from "../../../tests/support/catalog.ts";
import { outsidePackageFinder } from "../../analyses/stack/usage.ts";
import { catalogFile } from "../catalogers.ts";

const SCRIPT = `#!/usr/bin/env -S uv run --script
# /// script
# note = """
# ///
# """
#
# dependencies = [
#   "requests<3",
#   "rich",
# ]
# ///
# Fetches a page.
import requests
`;

Deno.test("a script's dependencies are cited at their own lines, whatever its name and line ends", async () => {
  for (const [path, text] of [["get.py", SCRIPT], ["bin/get", SCRIPT.replaceAll("\n", " \r\n")]]) {
    const { scripts, packages } = await catalogOf({ [path]: text });
    const found = scripts[0].dependencies.map(({ name, declared, cite }) => [name, declared, cite.start]);
    assert.deepEqual([found, packages], [[["requests", "<3", 8], ["rich", undefined, 9]], []]);
  }
});

Deno.test("what a script declares holds for that file alone", async () => {
  const catalog = await catalogOf({ "get.py": SCRIPT, "requirements.txt": "requests==2.0\n" });
  const externalImports = ["get.py", "app.py"].flatMap((from) =>
    ["requests", "rich"].map((name) => ({ ecosystem: "pypi" as const, from, name, line: 1, isStandard: false }))
  );
  const find = outsidePackageFinder({ catalog, externalImports });
  assert.deepEqual([find(["get.py"]), find(["app.py"])], [["pypi:requests@<3", "pypi:rich"], ["pypi:requests@2.0"]]);
});

Deno.test("a block that is not closed is none, and a malformed one is reported at its line", async () => {
  assert.equal(await catalogFile("a.py", "import os\n"), undefined);
  assert.deepEqual(await catalogFile("a.py", "# /// script\n# a = 1\n\n# ///\n"), { facts: {}, problems: [] });
  assert.equal((await catalogFile("a.py", "\n# /// script\n# a = b\n# ///\n"))?.problems[0].line, 3);
});
