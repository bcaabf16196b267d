import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";

Deno.test("the comment above a type on one line is not that of its members", async () => {
  const { symbols } = await codebaseOf({
    "a.go": "package a\n\n// Box holds things.\ntype Box struct{ Lid int }\n",
    "a.ts": "/** Holds things. */\nexport class Box { open(): void {} }\n",
  });
  assert.deepEqual(symbols.map(({ name, doc }) => [name, doc]), [
    ["Box", "Box holds things."],
    ["Lid", undefined],
    ["Box", "Holds things."],
    ["open", undefined],
  ]);
});
