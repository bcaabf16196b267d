import assert from "node:assert/strict";
import policy from "../../policies/languages.json" with { type: "json" };
import { sortedSet } from "../base/order.ts";
import { languageOf } from "./language.ts";

Deno.test("languageOf() goes by name, extension and shebang", () => {
  const check = (path: string, text: string, name?: string) => assert.equal(languageOf(path, text)?.name, name, path);
  check("a.tsx", "", "TypeScript");
  check("A.JSX", "", "JavaScript");
  check("CMakeLists.txt", "", "CMake");
  check("Dockerfile.dev", "", "Dockerfile");
  check("dockerfile.go", "", "Go");
  check(".env.example", "", "Dotenv");
  check("bin/a", "#!/bin/bash -e\n", "Shell");
  check("bin/b", "#! /usr/bin/env -S A=1 python3.12 -u\n", "Python");
  check("constructor", "");
  check("Gemfile.lock", "");
});

Deno.test("the table of languages is in order, and gives no key to two languages", () => {
  assert.deepEqual(Object.keys(policy), sortedSet(Object.keys(policy)));
  const keys = Object.values(policy).flatMap((row) =>
    Object.entries(row).flatMap(([field, list]) => Array.isArray(list) ? list.map((key) => `${field} ${key}`) : [])
  );
  assert.deepEqual(keys.toSorted(), sortedSet(keys));
});
