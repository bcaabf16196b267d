/** Checks for the tests of Java, Kotlin and C#, whose files are named after what they define. */

import assert from "node:assert/strict";
import type { CodeSymbol } from "../../lib/codebase/types.ts";
import { codebaseOf } from "./codebase.ts";
import type { FileContents } from "./memory_folder.ts";

/** An id without its path. */
function shortId({ id, path }: CodeSymbol): string {
  return id.slice(path.length + "::".length);
}

/** Tests that the files parse, and that their calls lead to just these targets, in order. */
export function checkTargets(behaviour: string, files: FileContents, expected: string[]): void {
  Deno.test(behaviour, async () => {
    const { calls, problems } = await codebaseOf(files);
    assert.deepEqual(problems, []);
    assert.deepEqual(calls.map(({ to }) => shortId(to)), expected);
  });
}
