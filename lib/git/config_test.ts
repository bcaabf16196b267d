import assert from "node:assert/strict";
import { parseGitConfig } from "./config.ts";

Deno.test("parseGitConfig() reads a flag in each of git's spellings", () => {
  const check = (text: string, expected: boolean) => assert.equal(parseGitConfig(text).ignoreCase, expected, text);
  check("", false);
  check("[core]\n\tignorecase = true\n", true);
  check('[Core] ignoreCase="yes" ; why\n', true);
  check("[core]\nignorecase\n", true);
  check("[core]\nignorecase = true\nignorecase = off\n", false);
  check("[core]\n# ignorecase = true\n[other]\nignorecase = true\n", false);
});
