/** Two applications that share a repository and their names, but no code, get no edge between them. */

import assert from "node:assert/strict";
import { codebaseOf } from "../tests/support/codebase.ts";

/** In each, one file defines `save` and another calls it. `APP` is the application's name. */
const APPS: Record<string, Record<string, string>> = {
  TypeScript: {
    "package.json": `{ "name": "APP" }`,
    "store.ts": "export function save() {}\n",
    "main.ts": `import { save } from "./store";\nsave();\n`,
  },
  Python: {
    "pyproject.toml": `[project]\nname = "APP"\n`,
    "store.py": "def save(): pass\n",
    "main.py": "from store import save\nsave()\n",
  },
  Go: {
    "go.mod": "module example.test/APP\n",
    "store.go": "package main\nfunc save() {}\n",
    "main.go": "package main\nfunc main() { save() }\n",
  },
  Rust: {
    "Cargo.toml": `[package]\nname = "APP"\n`,
    "src/store.rs": "pub fn save() {}\n",
    "src/main.rs": "mod store;\nfn main() { store::save(); }\n",
  },
  Java: {
    "pom.xml": "<project><artifactId>APP</artifactId></project>",
    "src/main/java/p/Store.java": "package p;\nclass Store { static void save() {} }\n",
    "src/main/java/p/Main.java": "package p;\nclass Main { void run() { Store.save(); } }\n",
  },
  "C#": {
    "APP.csproj": `<Project Sdk="Microsoft.NET.Sdk"></Project>`,
    "Store.cs": "class Store { public static void save() {} }\n",
    "Main.cs": "class Main { void Run() { Store.save(); } }\n",
  },
  PHP: {
    "composer.json": `{ "name": "x/APP", "autoload": { "psr-4": { "P\\\\": "src/" } } }`,
    "src/Store.php": "<?php\nnamespace P;\nclass Store { static function save() {} }\n",
    "src/Main.php": "<?php\nnamespace P;\nclass Main { function run() { Store::save(); } }\n",
  },
};

for (const [language, files] of Object.entries(APPS)) {
  Deno.test(`each of two ${language} applications calls its own namesake`, async () => {
    const inApp = (app: string) =>
      Object.entries(files).map(([path, text]) => [`${app}/${path.replace("APP", app)}`, text.replace("APP", app)]);
    const { calls } = await codebaseOf(Object.fromEntries(["one", "two"].flatMap(inApp)));
    const appOf = (path: string) => path.split("/")[0];
    assert.deepEqual(calls.map(({ path, to }) => `${appOf(path)} -> ${appOf(to.id)}`), [
      "one -> one",
      "two -> two",
    ]);
  });
}
