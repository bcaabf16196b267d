import assert from "node:assert/strict";
import type { StackSource } from "../../lib/analyses/stack/own.ts";
import type { Page } from "../../lib/features/kb/page.ts";
import { renderPage } from "../../lib/features/kb/render.ts";
import { takeSnapshot } from "../../lib/files/snapshot.ts";
import { catalogFile } from "../../lib/manifests/catalogers.ts";
import { linkCatalog } from "../../lib/manifests/link.ts";
import type { Catalog, CatalogFacts } from "../../lib/manifests/types.ts";
import { decodeText } from "../../lib/text/decode.ts";
import { memoryRepository } from "./memory_folder.ts";

/** The catalog of these files. Their facts pass through JSON, as they do in the cache. */
export async function catalogOf(files: Record<string, string>): Promise<Catalog> {
  const facts = new Map<string, CatalogFacts>();
  for (const [path, text] of Object.entries(files)) {
    const result = await catalogFile(path, decodeText(new TextEncoder().encode(text)));
    if (result) facts.set(path, JSON.parse(JSON.stringify(result.facts)));
  }
  return linkCatalog(facts);
}

/** All that the stack of these files is read from. */
export async function stackOf(files: Record<string, string>): Promise<StackSource> {
  return { catalog: await catalogOf(files), snapshot: takeSnapshot(memoryRepository(files)) };
}

/** A value as a manifest holds it: one key a line. */
export function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** The records of a page as they are written, one a line. */
export function recordLines(page: Page): string[] {
  const { text } = renderPage(page, { titles: new Map() });
  return text.split("\n").filter((line) => line.startsWith("  - ")).map((line) => line.slice("  - ".length));
}

/** Each expected line is `folder: [alias=]name declared scope [-> locked]`. */
export function checkDependencies(behaviour: string, files: Record<string, string>, expected: string[]): void {
  Deno.test(`linkCatalog() ${behaviour}`, async () => {
    const found = (await catalogOf(files)).packages.flatMap(({ root, dependencies }) =>
      dependencies.map(({ alias, name, declared = "-", scope, locked, isLocal }) => {
        for (const { value, cite } of locked ?? []) {
          assert.ok(
            files[cite.path].split("\n")[cite.start - 1].includes(value.split("@").at(-1)!),
            `cite of ${value}`,
          );
        }
        const resolved = isLocal ? "local" : locked?.map(({ value }) => value).join();
        return `${root || "."}: ${alias ? `${alias}=` : ""}${name} ${declared} ${scope}${
          resolved ? ` -> ${resolved}` : ""
        }`;
      })
    );
    assert.deepEqual(found, expected);
  });
}
