import assert from "node:assert/strict";
import { buildPages } from "../../lib/kb/pages/mod.ts";
import type { Tier } from "../../lib/kb/pages/source.ts";
import { renderBody, type RenderContext, renderPage } from "../../lib/kb/render.ts";
import { codebaseOf } from "./codebase.ts";

/** The text of each page of these files' knowledge base, and of `AGENTS`, by id. */
export async function pagesOf(files: Record<string, string>, tier?: Tier): Promise<Record<string, string>> {
  const { pages, agents, runs } = buildPages(await codebaseOf(files), { tier });
  assert.deepEqual(runs.flatMap(({ failures }) => failures), []);
  const context: RenderContext = {
    titles: new Map(pages.map(({ id, title }) => [id, title])),
    truncatedSize: () => undefined,
  };
  return Object.fromEntries([
    ...pages.map((page) => [page.id, renderPage(page, context).text]),
    ["AGENTS", renderBody(agents!, context)],
  ]);
}

/** Makes a check that the page `id` of some files holds each of some texts. It gives the page. */
export function checkPage(id: string): (files: Record<string, string>, ...texts: string[]) => Promise<string> {
  return async (files, ...texts) => {
    const page = (await pagesOf(files))[id];
    for (const text of texts) assert.ok(page.includes(text), `${text} is not in:\n${page}`);
    return page;
  };
}
