import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { fromRoot, resolveSeed } from "./seed.ts";
import { detectType } from "./seed_type.ts";
import type { SeedType } from "./types.ts";

const codebase = await codebaseOf({
  "src/box.ts":
    "// Caching is done here.\nexport class Box { open() {} }\nexport function parseKey() {}\nexport function twin() {}\n",
  "src/other.ts": "export function twin() {}\n",
  "Makefile": "all:\n",
  "README.md": "Get it from https://github.com/lin/boxes.\n",
  "CODEOWNERS": "* @grace_h\n",
  "docs/adr/0007-use-boxes.md": "# 7. Use boxes\n",
});

function read(text: string, type?: SeedType): string {
  const seed = resolveSeed(text, type ?? detectType(text, codebase), codebase);
  return `${seed.type} ${seed.name}`;
}

function check(expected: string, ...texts: string[]): void {
  for (const text of texts) assert.equal(read(text), expected, text);
}

Deno.test("each type of seed is detected, in each of its spellings", () => {
  check("file src/box.ts", "src/box.ts", "./src/box.ts", "src\\box.ts", "box.ts");
  check("file Makefile", "Makefile");
  check("symbol src/box.ts::Box.open", "Box.open", "open", "src/box.ts::Box.open", "open()");
  check("adr ADR-7", "ADR-7", "adr-007", "ADR 7", "adr_0007", "0007-use-boxes.md", "docs/adr/0007-use-boxes.md");
  check("url https://www.example.com/", "https://www.example.com", "www.example.com", "HTTPS://WWW.example.com/#top");
  check("username ada", "@ada", "ada");
  check("username grace_h", "grace_h");
  check("username lin", "lin");
  check("concept ada@example.com", "ada@example.com");
  check("concept caching", "caching");
  check("concept rate limiting", "rate  limiting");
});

Deno.test("an absolute path counts from the codebase's folder, and from no other", () => {
  const paths = ["/shop/me/shop/src/box.ts", "C:\\shop\\src\\box.ts::Box", "/other/src/box.ts"];
  assert.deepEqual(paths.map((path) => fromRoot(path, "shop", codebase)), ["src/box.ts", "src/box.ts::Box", paths[2]]);
});

Deno.test("a given type overrides the detection", () => {
  assert.equal(read("Box", "concept"), "concept Box");
  assert.equal(read("7", "adr"), "adr ADR-7");
  assert.equal(read("docs/adr/0007-use-boxes.md", "file"), "file docs/adr/0007-use-boxes.md");
});

Deno.test("a seed that names nothing, or several things, is refused with what comes nearest", () => {
  const refusals = {
    "src/bax.ts": /is no file .* nearest are src\/box\.ts/,
    "/home/me/shop/src/box.ts": /nearest are src\/box\.ts/,
    "parseKye": /is no symbol .* nearest are src\/box\.ts::parseKey/,
    "ADR-8": /is no decision record .* nearest are ADR-7 \(0007-use-boxes\.md\)/,
    "twin": /is ambiguous; name one of src\/box\.ts::twin, src\/other\.ts::twin/,
    "src/": /is a folder/,
    "file:///notes.txt": /not an http or https URL/,
    [`https://ada:${"hunter"}22@example.com/`]: /^"https:\/\/example\.com\/" cannot be a seed: it holds a credential/,
    [`key gh${"p"}_${"aB3dE6gH9".repeat(4)}`]: /^The seed holds a secret/,
  };
  for (const [text, message] of Object.entries(refusals)) {
    assert.throws(() => read(text), { name: "InputError", message });
  }
});
