import assert from "node:assert/strict";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { takeSnapshot } from "./snapshot.ts";

/** Each row is the files of one codebase. */
function check(rows: string[], expected: (paths: string[]) => string[]): void {
  for (const row of rows) {
    const paths = row.split(" ");
    const { excludedFolders } = takeSnapshot(memoryRepository(Object.fromEntries(paths.map((path) => [path, ""]))));
    assert.deepEqual(excludedFolders.map(({ path }) => path), expected(paths), row);
  }
}

Deno.test("a source package with the name of build output is analysed", () => {
  check([
    "src/build/__init__.py",
    "coverage/__init__.py setup.py",
    "core/src/main/java/org/x/core/env/Env.java",
    "src/main/java/org/x/target/impl/A.java",
    "cmd/dist/main.go",
    "build/build.ts package.json",
    "build/webpack.base.js package.json",
    "build/ci/run.sh go.mod",
    "src/build/index.js package.json",
    "packages/env/package.json packages/env/index.js",
    "env/.env.production",
    "Lib/venv/__init__.py",
  ], () => []);
});

Deno.test("build output, dependencies and virtual environments are not", () => {
  check([
    "dist/index.js dist/index.d.ts dist/package.json",
    "dist/index.js.map dist/index.ts",
    "build/lib/pkg/__init__.py build/lib/single.py",
    "build/CMakeCache.txt build/probe.c",
    "target/CACHEDIR.TAG target/debug/out.rs",
    "target/generated-sources/A.java",
    "coverage/lcov.info",
    "env/bin/activate_this.py",
    "py311/pyvenv.cfg py311/bin/a.py",
    "src/web/dist/app.js src/web/package.json",
    "app/static/dist/app.js",
    "src/node_modules/a/index.ts",
    "vendor/a.go",
  ], ([first]) => [/^.*?(dist|build|target|coverage|env|py311|node_modules|vendor)/.exec(first)![0]]);
});
