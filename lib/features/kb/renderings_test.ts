import assert from "node:assert/strict";
import { testWorkspace } from "../../../tests/support/workspace.ts";
import type { Cache } from "../../workspace/cache.ts";
import type { RenderContext } from "./render.ts";
import { type Rendering, Renderings } from "./renderings.ts";

const CONTEXT: RenderContext = { titles: new Map([["a", "A"]]) };

/** One run that renders one file from `words`, and whether it had to. */
function run(cache: Cache, words: string[], context = CONTEXT): [Rendering, boolean] {
  const renderings = new Renderings(context, cache);
  const rendering = renderings.of("a.md", words, (data) => ({ text: data.join(""), sources: ["a.ts"] }));
  renderings.save();
  return [rendering, renderings.rendered.length > 0];
}

Deno.test("a file is rendered again only when its data or the context differs", () => {
  const { cache } = testWorkspace();
  const [first] = run(cache, ["один"]);
  assert.deepEqual(run(cache, ["один"]), [first, false]);
  assert.equal(run(cache, ["two"])[0].text, "two");
  for (
    const change of [{ titles: new Map([["a", "B"]]) }, { isPartial: true }, { truncatedSizes: new Map([["a.ts", 1]]) }]
  ) {
    run(cache, ["two"]);
    assert.ok(run(cache, ["two"], { ...CONTEXT, ...change })[1]);
  }
});

Deno.test("a secret that shows only in the whole text is redacted, remembered as such, and not kept", () => {
  const { cache } = testWorkspace();
  const halves = ["ghp_", "R8kQ2mZx7Lw4Tn9Vb3Yc6Hd1Jf5Gs0PaUeXi"];
  run(cache, halves);
  const [{ text, wasRedactedWhole }, wasRendered] = run(cache, halves);
  assert.deepEqual([text, wasRedactedWhole, wasRendered], ["[REDACTED]", true, false]);
  const kept = [...cache.recallRows("renderings").values()].map((row) => new TextDecoder().decode(row));
  assert.deepEqual(kept.map((row) => row.includes(halves[1])), [false]);
});
