import assert from "node:assert/strict";
import { codebaseOf } from "../../tests/support/codebase.ts";
import { checkGraph } from "../../tests/support/graph_cases.ts";

type Sample = (stored: string, typed: string) => Record<string, string>;

/** The first file defines `brew`, and the second imports it and calls that. */
const SAMPLES: Record<string, Sample> = {
  TypeScript: (stored, typed) => ({
    [`${stored}/${stored}.ts`]: "export function brew() {}",
    "use.ts": `import { brew } from "./${typed}/${typed}.js";\nbrew();`,
  }),
  Python: (stored, typed) => ({
    [`${stored}.py`]: "def brew(): pass",
    "use.py": `from ${typed} import brew\nbrew()`,
  }),
  "a Python package": (stored, typed) => ({
    [`shop/${stored}.py`]: "def brew(): pass",
    "use.py": `from shop import ${typed}\n${typed}.brew()`,
    "shop/__init__.py": "",
  }),
  C: (stored, typed) => ({
    [`${stored}.h`]: "static void brew(void) {}",
    "use.c": `#include "${typed}.h"\nint use = brew();`,
  }),
  PHP: (stored, typed) => ({
    [`${stored}.php`]: "<?php function brew() {}",
    "use.php": `<?php require __DIR__ . '/${typed}.php';\nbrew();`,
    "other.php": "<?php function brew() {}",
  }),
  Ruby: (stored, typed) => ({
    [`${stored}.rb`]: "def brew; end",
    "use.rb": `require_relative "${typed}"\nbrew()`,
  }),
  Rust: (stored, typed) => ({
    [`src/${stored}.rs`]: "pub fn brew() {}",
    "src/lib.rs": `#[path = "${typed}.rs"]\nmod shop;\nconst USE: () = shop::brew();`,
    "Cargo.toml": '[package]\nname = "shop"',
  }),
  Shell: (stored, typed) => ({
    [`${stored}.sh`]: "brew() { :; }",
    "use.sh": `source ./${typed}.sh\nbrew`,
  }),
};

const [COMPOSED, DECOMPOSED] = ["NFC", "NFD"].map((form) => "café".normalize(form));

for (const [language, sample] of Object.entries(SAMPLES)) {
  Deno.test(`an import in ${language} finds a file whose name is in the other Unicode form`, async () => {
    for (const [stored, typed] of [[COMPOSED, DECOMPOSED], [DECOMPOSED, COMPOSED]]) {
      const files = sample(stored, typed), [home, user] = Object.keys(files);
      const { imports, calls } = await codebaseOf(files);
      assert.deepEqual(new Set(imports.map(({ from, to }) => `${from} -> ${to}`)), new Set([`${user} -> ${home}`]));
      assert.deepEqual(calls.map(({ to }) => to.id), [`${home}::brew`]);
    }
  });
}

Deno.test("the folders of an import's path may be in different forms", () =>
  checkGraph({
    files: {
      "go.mod": "module shop",
      [`${COMPOSED}/${DECOMPOSED}/a.go`]: "package a",
      "main.go": `package main\nimport _ "shop/${COMPOSED}/${COMPOSED}"`,
    },
    imports: [`main.go -> ${COMPOSED}/${DECOMPOSED}`],
  }));

Deno.test("of two files whose names differ only in form, an import takes the one that it spells", () =>
  checkGraph({
    files: {
      [`${COMPOSED}.ts`]: "export {};",
      [`${DECOMPOSED}.ts`]: "export {};",
      "use.ts": `import "./${COMPOSED}";`,
    },
    imports: [`use.ts -> ${COMPOSED}.ts`],
  }));

Deno.test("a package that its files declare is not spelt like their folder", () =>
  checkGraph({
    files: {
      [`${DECOMPOSED}/Cup.java`]: `package ${COMPOSED};\npublic class Cup {}`,
      "Use.java": `import ${COMPOSED}.Cup;\nclass Use {}`,
    },
    imports: [`Use.java -> ${DECOMPOSED}/Cup.java`],
  }));
