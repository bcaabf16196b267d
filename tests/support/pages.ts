import assert from "node:assert/strict";
import { buildPages } from "../../lib/features/kb/pages/mod.ts";
import type { Tier } from "../../lib/features/kb/pages/source.ts";
import { renderBody, type RenderContext, renderPage } from "../../lib/features/kb/render.ts";
import { codebaseOf } from "./codebase.ts";

/** The text of each page of these files' knowledge base, and of `AGENTS`, by id. */
export async function pagesOf(files: Record<string, string>, tier?: Tier): Promise<Record<string, string>> {
  const { pages, agents, runs } = buildPages(await codebaseOf(files), { tier });
  assert.deepEqual(runs.flatMap(({ failures }) => failures), []);
  const context: RenderContext = {
    titles: new Map(pages.map(({ id, title }) => [id, title])),
  };
  return Object.fromEntries([
    ...pages.map((page) => [page.id, renderPage(page, context).text]),
    ["AGENTS", renderBody(agents!, context).text],
  ]);
}

function assertHolds(page: string, texts: string[]): void {
  for (const text of texts) assert.ok(page.includes(text), `${text} is not in:\n${page}`);
}

/** Makes a check that the page `id` of some files holds each of some texts. It gives the page. */
export function checkPage(id: string): (files: Record<string, string>, ...texts: string[]) => Promise<string> {
  return async (files, ...texts) => {
    const page = (await pagesOf(files))[id];
    assertHolds(page, texts);
    return page;
  };
}

/** Tests that a page of these files holds each text of `has`, and none of `lacks`. */
export function testPage(
  id: string,
  name: string,
  files: Record<string, string>,
  { has = [], lacks = [], tier }: { has?: string[]; lacks?: string[]; tier?: Tier },
): void {
  Deno.test(`${id}.md ${name}`, async () => {
    const page = (await pagesOf(files, tier))[id];
    assertHolds(page, has);
    for (const text of lacks) assert.ok(!page.includes(text), `${text} is in:\n${page}`);
  });
}
