import assert from "node:assert/strict";
import { pagesOf } from "../../../../tests/support/pages.ts";

const pages = await pagesOf({
  "app/cli.py": `import argparse, os
parser = argparse.ArgumentParser(prog="tool")
parser.add_argument("-o", "--out", help="Where to.")
url = os.environ["URL"]
os.getenv(input())`,
  "app/models.py": "from django.db import models\nclass Box(models.Model):\n    size = models.IntegerField(null=True)",
  ".env.example": "URL=\n",
  ".github/workflows/ci.yml": "env:\n  A: 1\n  B: 2\n",
});

function check(id: string, ...lines: string[]): void {
  for (const line of lines) assert.ok(pages[id].includes(line), `${line} is not in:\n${pages[id]}`);
}

Deno.test("Commands and models have pages of their own, cited", () => {
  check("api/cli-commands", "## tool", '{flag: "-o, --out", help: "Where to.", cite: "app/cli.py#L3-L3"}');
  check("api/data-models", "## Box", '{name: size, type: IntegerField, nullable: true, cite: "app/models.py#L3-L3"}');
});

Deno.test("A module's page names what it declares and reads", () => {
  check("modules/app", "../api/cli-commands.md", "{name: Box, cite:", "{name: URL, need: required, cite:");
});

Deno.test("build-and-test lists the variables, and covers the files that name them", () => {
  check(
    "build-and-test",
    '{name: URL, need: required, also: [{need: set, cite: ".env.example#L1-L1"}], cite: "app/cli.py#L4-L4"}',
    '{names: [A, B], cite: ".github/workflows/ci.yml#L2-L3"}',
    "Names made at run time: 1 read.",
  );
  assert.match(pages["build-and-test"], /^covers: .*app\/cli\.py/m);
});
