import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { findModules } from "./mod.ts";

type Files = Record<string, string>;

/** `count` small TypeScript files in a folder. */
function sources(folder: string, count: number): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`${folder}/f${i}.ts`, `export const v = ${i};\n`]),
  );
}

function check(name: string, files: Files, expected: string[]): void {
  Deno.test(`findModules() ${name}`, async () => {
    const { all } = findModules(await codebaseOf(files));
    assert.deepEqual(all.map(({ id, kind, files }) => `${id} ${kind} ${files.length}`), expected);
  });
}

check("divides a source root, but not into single files", {
  ...sources("src", 1),
  ...sources("src/ast", 2),
  ...sources("src/parser", 3),
  ...sources("src/tiny", 1),
}, ["src product 2", "src--ast product 2", "src--parser product 3"]);

check("divides further down only what is large", {
  ...sources("src/a/x", 10),
  ...sources("src/a/y", 10),
  ...sources("src/b/x", 39),
  ...sources("src/b/y", 5),
}, ["src--a product 20", "src--b product 5", "src--b--x product 39"]);

check("keeps a small workspace package whole", {
  "package.json": `{"workspaces": ["packages/*"]}`,
  "packages/a/package.json": `{"name": "a"}`,
  ...sources("packages/a/src/x", 2),
  ...sources("packages/a/src/y", 2),
}, ["packages--a product 4"]);

check("makes a module of each Go package", {
  "go.mod": "module example.com/m\n",
  "m.go": "package m\n",
  "util/pool/pool.go": "package pool\n",
}, ["root product 1", "util--pool product 1"]);

check("leaves tests, fixtures and examples out, and keeps tooling apart", {
  ...sources("src", 2),
  ...sources("examples/demo", 2),
  ...sources("test/fixtures/app", 2),
  ...sources("scripts", 2),
  "test/fixtures/app/package.json": `{"name": "app"}`,
}, ["scripts tooling 2", "src product 2"]);

check("takes in generated code that the product imports", {
  "src/app.ts": `import "./client/a.ts";\n`,
  "src/client/a.ts": `// @generated\nimport "./b.ts";\n`,
  "src/client/b.ts": "// @generated\nexport {};\n",
  "src/stale/c.ts": "// @generated\nexport {};\n",
}, ["src product 1", "src--client generated 2"]);

check("handles a single script", { "run.py": "print(1)\n" }, ["root product 1"]);
check("handles a language without a parser", { "lib/a.ex": "1\n", "lib/b.ex": "2\n" }, ["lib product 2"]);
check("handles documents alone", { "docs/a.md": "# A\n", "docs/b.md": "# B\n" }, ["docs other 2"]);

function checkPurpose(name: string, files: Files, expected: string | undefined): void {
  Deno.test(`a module's purpose ${name}`, async () => {
    const { all } = findModules(await codebaseOf({ ...files, "src/box/a.py": "a = 1\n", "src/box/b.py": "b = 1\n" }));
    assert.equal(all[0].purpose?.text, expected);
  });
}

checkPurpose(
  "comes from its package documentation",
  { "src/box/__init__.py": `"""Keeps things."""\n` },
  "Keeps things.",
);
checkPurpose("comes from its README", { "src/box/README.md": "# Box\n\nIt keeps things.\n" }, "It keeps things.");
checkPurpose(
  "comes from its manifest",
  { "pyproject.toml": `[project]\nname = "box"\ndescription = "Boxes"\n` },
  "Boxes",
);
checkPurpose("does not repeat the project's README", { "README.md": "# Box\n\nIt keeps things.\n" }, undefined);
