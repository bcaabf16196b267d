/** The checks and views that the tests of a language are written with. */

import assert from "node:assert/strict";
import type { Codebase } from "../../lib/codebase/types.ts";
import { codebaseOf } from "./codebase.ts";
import { symbolLines } from "./graph.ts";

/** Asserts what a view shows of the codebase that the files make. */
export async function check(
  files: Record<string, string>,
  view: (codebase: Codebase) => string[],
  expected: string[],
): Promise<void> {
  assert.deepEqual(view(await codebaseOf(files)), expected);
}

/** `public class Box // Holds things.` */
export function described({ symbols }: Codebase): string[] {
  return symbols.map(({ visibility, signature, doc }) => `${visibility} ${signature}${doc ? ` // ${doc}` : ""}`);
}

/** `json (standard)`. */
export function outside({ externalImports }: Codebase): string[] {
  return externalImports.map(({ name, isStandard }) => isStandard ? `${name} (standard)` : name);
}

/** `library shop Box Lid`. */
export function entries({ entryPoints }: Codebase): string[] {
  return entryPoints.map(({ kind, name, names }) => [kind, name, ...names.map((it) => it.name)].join(" "));
}

/** Tests that a source which defines `open` is still read when saved otherwise, or followed by bad code. */
export function testHardInputs(language: string, path: string, source: string, syntaxError: string): void {
  const definesOpen = ({ symbols }: Codebase) => symbols.some(({ name }) => name === "open");

  Deno.test(`${language} with a BOM and CRLF gives the same definitions`, async () => {
    const clean = await codebaseOf({ [path]: source });
    const saved = { [path]: `\uFEFF${source.replaceAll("\n", "\r\n")}` };
    for (const view of [symbolLines, described]) await check(saved, view, view(clean));
  });

  Deno.test(`${language} keeps what stands before a syntax error, and reports it`, async () => {
    const codebase = await codebaseOf({ [path]: `${source}\n${syntaxError}` });
    assert.ok(definesOpen(codebase));
    assert.equal(codebase.problems.length, 1);
  });

  Deno.test(`${language} survives deep nesting`, async () => {
    assert.ok(definesOpen(await codebaseOf({ [path]: `${source}\n${"f(\n".repeat(2000)}${")\n".repeat(2000)};` })));
  });
}
