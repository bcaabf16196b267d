import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CORE_SCHEMA, load, YAML11_SCHEMA } from "js-yaml";
import { awkwardText } from "../../../tests/support/knowledge_base.ts";
import { yamlFlow, type YamlValue } from "./yaml.ts";

function check(value: YamlValue): void {
  const text = yamlFlow(value);
  assert.doesNotMatch(text, /[\n\r\x85\u2028\u2029]/);
  for (const schema of [CORE_SCHEMA, YAML11_SCHEMA]) assert.deepEqual(load(text, { schema }), value);
}

Deno.test("yamlFlow() keeps words that YAML 1.1 or 1.2 would take for something else", () => {
  check(["on", "No", "null", "y", "~", "1.10", "0x1F", "1_000", "1:30", "2024-01-02", ".inf", "1e3", "<<", "=", "---"]);
});

Deno.test("yamlFlow() writes any text on one line that reads back the same", async () => {
  await fc.assert(
    fc.property(awkwardText, awkwardText, (key, text) => check({ [`k${key}`]: [text, { name: text }] })),
    {
      seed: 1,
      numRuns: 500,
    },
  );
});

Deno.test("yamlFlow() leaves simple words bare, drops undefined fields and forges no cite", () => {
  assert.equal(
    yamlFlow({ path: "src/a.ts", gone: undefined, doc: "cite: x" }),
    `{path: src/a.ts, doc: "cite\\u003a x"}`,
  );
});
