import assert from "node:assert/strict";
import { testPage } from "../../../../tests/support/pages.ts";
import { withoutMarkup } from "./markup.ts";

Deno.test("withoutMarkup() keeps the words of code, bold text and links", () => {
  assert.equal(
    withoutMarkup("**Never `pop`** a [`Box`](https://example.com/box), :class:`Lid` or ``{a: [b]}``."),
    "Never pop a Box, Lid or {a: [b]}.",
  );
  assert.equal(withoutMarkup("Reads `[a](b)` and `**a**`."), "Reads [a](b) and **a**.");
});

Deno.test("withoutMarkup() leaves what only looks like markup", () => {
  for (
    const text of ["Takes **args and **kwargs.", "Finds **/a/**/b.", "Calls Map[K](key).", "A ` alone.", "2**n**2"]
  ) {
    assert.equal(withoutMarkup(text), text);
  }
});

testPage("api/root", "has no Markdown in a record's doc, and keeps a signature as it is", {
  "a.ts": "/** Opens a `Box`, **twice**. */\nexport type Key = `key-${string}`;\n",
}, { has: ['doc: "Opens a Box, twice."', "`key-${string}`"] });
