import assert from "node:assert/strict";
import type { Tier } from "../../lib/kb/pages/source.ts";
import { pagesOf } from "./pages.ts";

/** A test that a page of these files holds each text of `has`, and none of `lacks`. */
export function checkPage(
  id: string,
  name: string,
  files: Record<string, string>,
  { has = [], lacks = [], tier }: { has?: string[]; lacks?: string[]; tier?: Tier },
): void {
  Deno.test(`${id}.md ${name}`, async () => {
    const page = (await pagesOf(files, tier))[id];
    for (const text of has) assert.ok(page.includes(text), `No ${text} in:\n${page}`);
    for (const text of lacks) assert.ok(!page.includes(text), `${text} in:\n${page}`);
  });
}
