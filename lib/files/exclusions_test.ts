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

Deno.test("a package about vendors is analysed", () => {
  check([
    "src/main/java/com/acme/vendor/Payout.java pom.xml",
    "internal/vendor/payout.go go.mod",
    "src/vendor/index.ts package.json",
    "src/app/vendor/[id]/page.tsx package.json",
    "vendor/__init__.py vendor/payouts.py manage.py",
    "vendor/VendorService.ts package.json",
    "shop/vendor/models.py shop/vendor/migrations/0001_initial.py",
    "app/controllers/vendor/orders_controller.rb Gemfile",
    "resources/views/vendor/mail/button.blade.php",
    "apps/vendor/package.json apps/vendor/index.js",
    "frog-dissection/main.py",
  ], () => []);
});

Deno.test("a folder of other people's code is not", () => {
  check([
    "vendor/modules.txt vendor/k8s.io/api/types.go go.mod",
    "tools/vendor/github.com/a/b/service.go",
    "site/vendor/autoload.php site/vendor/acme/log/Handler.php",
    "vendor/serde/.cargo-checksum.json vendor/serde/src/lib.rs",
    "vendor/javascript/d3.js",
    "src/vendor/zlib/LICENSE src/vendor/zlib/inflate.c",
    "src/vendor/chart.min.js",
    "src/vendor/flot/jquery.flot.js",
    "pkg/vendor/__init__.py pkg/vendor/six.py pkg/__init__.py",
    "static/vendor/chart.js",
    "src/styles/vendor/_grid.scss",
    "web/vendor/chart.js web/package.json",
  ], ([first]) => [/^.*?vendor/.exec(first)![0]]);
});

Deno.test("a copyright marks a vendor folder as foreign, unless the code around it has the same", () => {
  const excluded = (holder: string) =>
    takeSnapshot(memoryRepository({
      "src/orders/a.c": "// Copyright 2020 Acme Ltd\n",
      "src/vendor/b.c": `// Copyright 2018-2024 ${holder}\n`,
    })).excludedFolders;
  assert.deepEqual(excluded("Acme Ltd."), []);
  assert.deepEqual(excluded("Ada Lovelace"), [{ path: "src/vendor", reason: "dependencies" }]);
});
