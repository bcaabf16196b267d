import assert from "node:assert/strict";
import { LANGUAGES } from "../../../languages/table.ts";
import { familyOf } from "./families.ts";

Deno.test("the families are those of the linker", () => {
  for (const [language, { family }] of LANGUAGES) {
    const kin = LANGUAGES.keys().filter((other) => LANGUAGES.get(other)!.family === family);
    assert.deepEqual(new Set(familyOf(language).languages), new Set(kin));
  }
});
