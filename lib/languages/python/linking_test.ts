import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { checkGraph } from "../../../tests/support/graph_cases.ts";

const project = (name, more = "") => `[project]\nname = "${name}"\n${more}`;

const CASES = {
  "finds packages under src and in other projects": {
    files: {
      "packages/a-b/pyproject.toml": project("a-b"),
      "packages/a-b/src/a_b/__init__.py": "from . import sub\n",
      "packages/a-b/src/a_b/sub.py": "def go(): pass\n",
      "packages/a-b/tests/test_sub.py": "import a_b.sub\na_b.sub.go()\n",
      "packages/app/pyproject.toml": project("app"),
      "packages/app/app/main.py": "from a_b import sub as s\nimport json, yaml.loader\nfrom .gone import x\ns.go()\n",
    },
    imports: [
      "packages/a-b/src/a_b/__init__.py -> packages/a-b/src/a_b/sub.py",
      "packages/a-b/tests/test_sub.py -> packages/a-b/src/a_b/sub.py",
      "packages/app/app/main.py -> packages/a-b/src/a_b/sub.py",
    ],
    calls: [
      "packages/a-b/tests/test_sub.py -> packages/a-b/src/a_b/sub.py::go",
      "packages/app/app/main.py -> packages/a-b/src/a_b/sub.py::go",
    ],
    external: ["json (standard)", "yaml.loader"],
    unresolved: ['no file for ".gone"'],
  },
  "keeps apart two applications that have a module of one name": {
    files: {
      "one/main.py": "from util import go\ngo()\n",
      "one/util.py": "def go(): pass\n",
      "two/main.py": "from util import go\ngo()\n",
    },
    calls: ["one/main.py -> one/util.py::go"],
  },
  "does not take a package's own module or a bare folder for a library": {
    files: {
      "pkg/__init__.py": "",
      "pkg/json.py": "",
      "pkg/a.py": "import json\nimport redis\n",
      "redis/seed.py": "",
    },
    imports: [],
    external: ["json (standard)", "redis"],
  },
  "traces the public API from __init__ and __all__": {
    files: {
      "pyproject.toml": project("box", `[project.scripts]\nbox = "box.cli:main"\n`),
      "src/box/__init__.py": "import os\nfrom typing import Any\nfrom .core import Box as Box\nfrom .more import *\n",
      "src/box/core.py": "class Box:\n    def open(self): pass\n    def _hide(self): pass\ndef helper(): pass\n",
      "src/box/more.py": `__all__ = ["listed"]\ndef listed(): pass\ndef unlisted(): pass\n`,
      "src/box/cli.py": "def main(): pass\n",
    },
    entries: ["box (src/box/cli.py)", "box (src/box/__init__.py) Box listed", "box.more (src/box/more.py) listed"],
    public: ["src/box/core.py::Box", "src/box/core.py::Box.open", "src/box/more.py::listed"],
  },
};

for (const [name, graph] of Object.entries(CASES)) Deno.test(`Python linking ${name}`, () => checkGraph(graph));

Deno.test("Python linking tells type-only and deferred imports from the others", async () => {
  const { imports } = await codebaseOf({
    "a.py": "import b\nif t.TYPE_CHECKING:\n    import c\nelse:\n    import b\ndef f():\n    import c\n",
    "b.py": "",
    "c.py": "",
  });
  assert.deepEqual(imports.map(({ typeOnly, deferred }) => [typeOnly, deferred]), [
    [false, false],
    [true, false],
    [false, false],
    [false, true],
  ]);
});
