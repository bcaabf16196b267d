import assert from "node:assert/strict";
import { sortedSet } from "../lib/base/order.ts";
import { LANGUAGES } from "../lib/languages/table.ts";
import { codebaseOf } from "./support/codebase.ts";
import { expectedFolder, outputOf, projectOf, sampleNames, textsIn } from "./support/samples.ts";

for (const sample of sampleNames()) {
  Deno.test(`the pages and answers of ${sample} are as expected, or "deno task expect" rewrites them`, async (test) => {
    const [actual, expected] = [await outputOf(sample), textsIn(expectedFolder(sample))];
    await test.step("the files", () => assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort()));
    // As lists of lines, so that a failure shows the lines that differ.
    for (const path of Object.keys(actual).filter((path) => path in expected && actual[path] !== expected[path])) {
      await test.step(path, () => assert.deepEqual(actual[path].split("\n"), expected[path].split("\n")));
    }
  });
}

Deno.test("the samples define something in every language that plumb parses", async () => {
  const languages: string[] = [];
  for (const sample of sampleNames()) {
    const { symbols, snapshot } = await codebaseOf(projectOf(sample));
    languages.push(...symbols.map(({ path }) => snapshot.files.get(path)!.language!));
  }
  assert.deepEqual(sortedSet(languages), sortedSet(LANGUAGES.keys()));
});
