import assert from "node:assert/strict";
import { memoryRepository } from "../../tests/support/memory_folder.ts";
import { InputError } from "../base/errors.ts";
import { takeSnapshot } from "./snapshot.ts";
import type { Selection } from "./types.ts";

const PATHS = "package.json a.ts p/tsconfig.json p/src/a.ts p/src/b.py q/package.json q/(site)/a.ts vendor/x/a.go " +
  "vendor/x/vendor/modules.txt node_modules/m/a.js x-dissection/a.md";

function check(selection: Partial<Selection>, expected: string): void {
  const contents = { ...Object.fromEntries(PATHS.split(" ").map((path) => [path, ""])), ".gitignore": "node_modules" };
  const { files } = takeSnapshot(memoryRepository(contents), { include: [], exclude: [], ...selection });
  assert.equal([...files.keys()].filter((path) => path !== ".gitignore").join(" "), expected);
}

Deno.test("--exclude drops a name at any depth, and all below a folder", () => {
  check({ exclude: ["*.ts", "q/"] }, "p/src/b.py p/tsconfig.json package.json");
  check({ exclude: ["./a.ts", "src", "q/(site)", "**/*.json"] }, "");
  check({ exclude: ["/*/*/**", "*.json"] }, "a.ts");
  check({ exclude: ["q/\\(site\\)/*", "p", "*.json"] }, "a.ts");
  check({ exclude: ["/a.ts", "*.{json,py}", "q/**"] }, "p/src/a.ts");
});

Deno.test("--include keeps the configs above what it includes", () => {
  check({ include: ["p/src"] }, "p/src/a.ts p/src/b.py p/tsconfig.json package.json");
  check({ include: ["*.py"], exclude: ["package.json"] }, "p/src/b.py p/tsconfig.json");
  check({ include: ["nothing"] }, "");
});

Deno.test("--include lifts a default exclusion only by naming it", () => {
  check({ include: ["*.go"] }, "");
  check({ include: ["vendor/x/**"] }, "package.json vendor/x/a.go");
  check({ include: ["node_modules/m"] }, "node_modules/m/a.js package.json");
  check(
    { include: [".", "vendor"], exclude: ["p", "q"] },
    "a.ts package.json vendor/x/a.go vendor/x/vendor/modules.txt",
  );
  check({ include: ["x-dissection"] }, "");
});

Deno.test("a pattern that can name nothing is refused", () => {
  for (const pattern of ["", "../x", "{a,b}".repeat(40), "*.@(js|ts)", "p/!(src)"]) {
    assert.throws(() => check({ include: [pattern] }, ""), InputError);
  }
});
