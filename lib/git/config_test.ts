import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { parseGitConfig, parseSettings } from "./config.ts";

Deno.test("parseGitConfig() reads a flag in each of git's spellings", () => {
  const check = (text: string, expected: boolean) => assert.equal(parseGitConfig(text).ignoreCase, expected, text);
  check("", false);
  check("[core]\n\tignorecase = true\n", true);
  check('[Core] ignoreCase="yes" ; why\n', true);
  check("[core]\nignorecase\n", true);
  check("[core]\nignorecase = true\nignorecase = off\n", false);
  check("[core]\n# ignorecase = true\n[other]\nignorecase = true\n", false);
});

Deno.test("parseSettings() agrees with git on quotes, escapes, comments and subsections", () => {
  const text = String.raw`[Core] Bare
	excludesFile = "~/My Files/#ignore" ; why
[branch "Fix/\"x\".y"]
	merge = refs/heads/a  b\
c # why
[Old.Style]
path=C:\\Users\\me
empty =
`;
  using scratch = new Scratch({ config: text });
  const listed = scratch.run("", "git", "config", "--file=config", "--list").replace("core.bare", "core.bare=true");
  assert.equal(parseSettings(text).map(({ name, value }) => `${name}=${value}`).join("\n"), listed);
});
