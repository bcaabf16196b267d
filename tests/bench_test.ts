import assert from "node:assert/strict";
import { join } from "node:path";
import { plumbLine, run, SHOP } from "./support/cli.ts";
import { CHECKOUT } from "./support/root.ts";
import { Scratch } from "./support/scratch.ts";

const BENCH = [Deno.execPath(), "task", "--quiet", "--config", join(CHECKOUT, "deno.json"), "bench"];

Deno.test("the benchmark prints a column for each program, and leaves the repository as it was", async () => {
  const quoted = plumbLine().map((word) => `'${word}'`).join(" ");
  using scratch = new Scratch({
    ...SHOP,
    plumb: `#!/bin/sh\nunset INIT_CWD\nexec ${quoted} "$@"\n`,
    peer: "#!/bin/sh\n",
  });
  for (const program of ["plumb", "peer"]) Deno.chmodSync(scratch.path(program), 0o755);
  const before = scratch.files().map((path) => [path, scratch.text(path)]);

  const args = ["shop", "--runs", "1", "--plumb", "plumb", "--peer", "peer"];
  const { code, stdout, stderr } = await run(scratch.root, [...BENCH, ...args]);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^\| shop +\| plumb +\| CodeGraph +\| Ratio /);
  assert.equal(stdout.match(/^\| .* s .*\| .* s .*\| [\d.]+ × /gm)?.length, 5);
  assert.match(stdout, /Asked about src\/box\.ts::openBox/);
  assert.deepEqual(scratch.files().map((path) => [path, scratch.text(path)]), before);
});

Deno.test("the benchmark says what to do when plumb is not built", async () => {
  const { code, stderr } = await run(CHECKOUT, [...BENCH, ".", "--plumb", "absent"]);
  assert.equal(code, 1);
  assert.match(stderr, /Cannot run .*absent: run "deno task build" first/);
});
