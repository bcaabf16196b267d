import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { inputFile } from "../../../tests/support/discovery.ts";
import { planOf } from "./plan.ts";
import { DEFAULT_LIMITS } from "./policy.ts";

const RULE = { key: "a", title: "Café au lait", kind: "scanner_extension", matches: [".ts"], analyzer: "scanner" };
const POLICY = { version: 1, rules: [RULE] };
const COMMIT = "a1".repeat(20);

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const withRule = (fields: object) => ({ version: 1, rules: [{ ...RULE, ...fields }] });
const cohortOf = (...public_repositories: string[]) => ({ version: 1, public_repositories });
const planWith = (input: "policy" | "config", value: unknown) => planOf({ path: "/shop", [input]: inputFile(value) });

function check(input: "policy" | "config", what: string, value: unknown, message: RegExp): void {
  Deno.test(`planOf() refuses a ${input} with ${what}`, () => {
    assert.throws(() => planWith(input, value), { name: "InputError", message });
  });
}

check("policy", "no content", " \n", /^input\.json: the file is empty/);
check("policy", "broken JSON", '{\n"version": 1\n"rules": []}', /^input\.json:3: invalid JSON/);
check("policy", "endless nesting", "[".repeat(100_000), /nested too deeply/);
check("policy", "a list at the top", [], /:1: the document: expected object/);
check("policy", "another version", { ...POLICY, version: 2 }, /:2: version: expected the number 1/);
check("policy", "no rules", { version: 1, rules: [] }, /:3: rules: expected 1 to 128/);
check("policy", "129 rules", { version: 1, rules: times(129, (i) => ({ ...RULE, key: `k${i}` })) }, /1 to 128/);
check("policy", "a repeated rule key", { version: 1, rules: [RULE, RULE] }, /:14: rules\[1\]\.key: "a" is a duplicate/);
check("policy", "a repeated JSON key", '{"rules": [{"key": "a",\n"key": "b"}]}', /:2: rules\[0\]\.key: duplicate key/);
check("policy", "an unknown key", withRule({ colour: "red" }), /:12: rules\[0\]\.colour: unknown key/);
check("policy", "a misspelt key", { version: 1, rule: [] }, /:3: rule: unknown key/);
check("policy", "a key named __proto__", '{"version": 1, "__proto__": 1}', /__proto__: unknown key/);
check("policy", "a missing field", withRule({ title: undefined }), /:4: rules\[0\]\.title: missing/);
check("policy", "an unknown kind", withRule({ kind: "other" }), /:7: rules\[0\]\.kind: expected a rule whose kind/);
check("policy", "an unknown scanner", withRule({ analyzer: "adopt" }), /analyzer: expected "scanner" or "hiss"/);
check("policy", "no matches", withRule({ matches: [] }), /matches: expected 1 to 32/);
check("policy", "33 matches", withRule({ matches: times(33, (i) => `.e${i}`) }), /matches: expected 1 to 32/);
check("policy", "an extension without its dot", withRule({ matches: ["ts"] }), /matches\[0\]: expected an extension/);
for (const match of ["a/b", "*", "*.", "a*.txt", "**.x", ""]) {
  check(
    "policy",
    `the marker "${match}"`,
    withRule({ kind: "needs_marker", matches: [match] }),
    /expected a file name/,
  );
}
const { snapshot, verification } = DEFAULT_LIMITS;
check("policy", "one group of limits", { ...POLICY, input_limits: { snapshot } }, /verification: missing/);
check("policy", "half a group", { ...POLICY, input_limits: { snapshot: {}, verification } }, /max_entries: missing/);
check(
  "policy",
  "a limit of zero",
  { ...POLICY, input_limits: { snapshot, verification: { ...verification, max_depth: 0 } } },
  /input_limits\.verification\.max_depth: expected a whole number from 1/,
);

check("config", "no repositories", cohortOf(), /1 to 128/);
check("config", "129 repositories", cohortOf(...times(129, (i) => `https://git.test/o/r${i}#${COMMIT}`)), /1 to 128/);
check("config", "a branch for a pin", cohortOf("https://git.test/o/r#main"), /:4: public_repositories\[0\]: .*40 hex/);
check("config", "plain http", cohortOf(`http://git.test/o/r#${COMMIT}`), /expected https:/);
check("config", "no owner", cohortOf(`https://git.test/r#${COMMIT}`), /expected https:/);
check(
  "config",
  "a user",
  cohortOf(`https://me:pw@git.test/o/r#${COMMIT}`),
  /: a public repository needs no credentials/,
);
check(
  "config",
  "one pin twice",
  cohortOf(`https://git.test/o/r#${COMMIT}`, `https://git.test/O/r.git#${COMMIT}`),
  /dup/,
);

Deno.test("planOf() gives a policy one hash however it was saved", () => {
  const text = JSON.stringify(POLICY, null, 2);
  const contents = [
    Buffer.from(text.normalize("NFD").replace("au lait", "au\u00A0lait")),
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\uFEFF${text}`, "utf16le"),
    Buffer.from(
      `// Ours\n${JSON.stringify({ rules: [Object.fromEntries(Object.entries(RULE).reverse())], version: 1 })}`,
    ),
    Buffer.from(JSON.stringify({ input_limits: { verification, snapshot }, ...POLICY })),
  ];
  for (const content of contents) {
    assert.deepEqual(planOf({ path: "/shop", policy: { label: "p", content } }), planWith("policy", POLICY));
  }
});

Deno.test("planOf() counts the limits in the policy's hash", () => {
  const lowered = { ...POLICY, input_limits: { snapshot, verification: { ...verification, max_depth: 1 } } };
  assert.notEqual(planWith("policy", lowered).policy_sha256, planWith("policy", POLICY).policy_sha256);
});

Deno.test("planOf() gives a cohort one plan in any order, and deals each pin to one shard", () => {
  const pins = times(7, (i) => `https://git.test/o/r${i}#${COMMIT}`);
  const whole = planWith("config", cohortOf(...pins));
  assert.deepEqual(
    planWith("config", cohortOf(...pins.map((pin) => ` ${pin.replace(COMMIT, COMMIT.toUpperCase())}`).reverse())),
    whole,
  );

  const config = inputFile(cohortOf(...pins));
  const shards = times(3, (i) => planOf({ path: "/", config, shard: { index: i + 1, count: 3 } }).cases);
  assert.deepEqual(shards.map(({ length }) => length), [3, 2, 2]);
  assert.deepEqual(shards.flat().map(({ id }) => id).sort(), whole.cases.map(({ id }) => id));
});
