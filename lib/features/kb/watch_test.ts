import assert from "node:assert/strict";
import { Checkout } from "../../../tests/support/checkout.ts";
import { handWrittenPage } from "../../../tests/support/knowledge_base.ts";
import { watch } from "./watch.ts";

type Step = (checkout: Checkout) => void;

const SOURCE = { "src/box.ts": "export function open(): void {}\n" };
const add = (name: string): Step => ({ files }) => files.write(`src/${name}.ts`, `export const ${name} = 1;\n`);
const IDLE: Step[] = Array(5).fill(() => {});

/** What a watch says while one step is taken in each of its pauses. */
async function watched(steps: Step[], checkout = new Checkout(SOURCE)): Promise<string[]> {
  const said: string[] = [], stop = new Error("Interrupted");
  const watching = watch(() => checkout.repository, checkout.options, {
    output: checkout.output,
    workspace: checkout.workspace({
      staysWarm: true,
      progress: { step() {}, warn: (message) => said.push(message.split(":")[0]) },
    }),
    report: ({ counts, noteFaults }) => said.push(`${counts.files} files, ${noteFaults.length} faults`),
    pause(milliseconds) {
      checkout.clock.milliseconds += milliseconds;
      steps.shift()?.(checkout);
      return steps.length > 0 ? Promise.resolve() : Promise.reject(stop);
    },
  });
  await assert.rejects(watching, stop);
  return said;
}

Deno.test("watch() reports once while nothing changes", async () => {
  assert.deepEqual(await watched([...IDLE]), ["1 files, 0 faults"]);
});

Deno.test("watch() waits for a burst of changes to end", async () => {
  assert.deepEqual(await watched([add("a"), add("b"), add("c"), ...IDLE]), ["1 files, 0 faults", "4 files, 0 faults"]);
});

Deno.test("watch() misses no change that is made during a run", async () => {
  const checkout = new Checkout(SOURCE);
  checkout.onParse = () => add("a")(checkout);
  assert.equal((await watched([...IDLE], checkout)).at(-1), "2 files, 0 faults");
});

Deno.test("watch() checks a new note", async () => {
  const write: Step = ({ output }) => output.write("notes/a.md", handWrittenPage("notes/a", "cite: none.ts#L1-L1"));
  assert.deepEqual(await watched([...IDLE, write, ...IDLE]), ["1 files, 0 faults", "1 files, 1 faults"]);
});

Deno.test("watch() warns once of a run that is refused, and goes on", async () => {
  const empty: Step = ({ files }) => files.remove("src/box.ts");
  assert.deepEqual(await watched([empty, ...IDLE, add("a"), ...IDLE]), [
    "1 files, 0 faults",
    "The codebase has no files to analyse",
    "1 files, 0 faults",
  ]);
});

Deno.test("watch() keeps nothing before the output folder is its own", async () => {
  const checkout = new Checkout(SOURCE), open = checkout.databases.open.bind(checkout.databases);
  checkout.databases.open = () => (assert.ok(checkout.output.stat("manifest.yaml")), open());
  assert.deepEqual(await watched([...IDLE], checkout), ["1 files, 0 faults"]);
});
