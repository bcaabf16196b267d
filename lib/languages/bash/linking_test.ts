import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { callLines, importLines, symbolLines, useLines } from "../../../tests/support/graph.ts";

function checkSource(script: string, expected: string[]) {
  Deno.test(`a script finds what it sources by ${JSON.stringify(script)}`, async () => {
    const codebase = await codebaseOf({ "bin/run.sh": script, "bin/near.sh": "", "lib/far.sh": "", "x/other.sh": "" });
    assert.deepEqual(importLines(codebase), expected.map((path) => `bin/run.sh -> ${path}`));
  });
}

checkSource('source "$(dirname "$0")/near.sh"', ["bin/near.sh"]);
checkSource('. "${BASH_SOURCE[0]%/*}"/../lib/far.sh', ["lib/far.sh"]);
checkSource('ROOT="$(cd -- "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"\n. "$ROOT/x/other.sh"', ["x/other.sh"]);
checkSource("\\. ./near.sh", ["bin/near.sh"]);
checkSource('source "$APP_ROOT/lib/far.sh"', ["lib/far.sh"]);
checkSource('# shellcheck source=x/other.sh\nsource "$1"', ["x/other.sh"]);
checkSource('source "$HOME/near.sh"; source "$DIR/other.sh"; source "$(dirname "$0")/$name.sh"', []);

Deno.test("a script calls only its own functions and those that it sources", async () => {
  const codebase = await codebaseOf({
    "a.sh": ". ./b.sh\nmake=1\nmain() { own; deep; stranger; make; command own; }\nown() { :; }\nmain\n",
    "b.sh": ". ./c.sh\n. ./a.sh\nown() { :; }\n",
    "c.sh": "function deep { :; }\n",
    "d.sh": "stranger() { :; }\n",
  });
  assert.deepEqual(callLines(codebase), ["a.sh::main -> a.sh::own", "a.sh::main -> c.sh::deep", "a.sh -> a.sh::main"]);
});

Deno.test("calls are found in case and in a here-document, unless that is quoted", async () => {
  const { calls, problems } = await codebaseOf({
    "a.sh":
      "f() { :; }\ncat <<EOF\nf\n$(f)\nEOF\ncat <<'EOF'\n$(f)\nEOF\ncase $1 in\n  f|[a-z]*) : ;;\n  *) f ;;\nesac\necho ${1//&/\\&amp;} ${x:$i:1}\n",
  });
  assert.deepEqual([calls.map(({ line }) => line), problems], [[4, 11], []]);
});

Deno.test("a Bats test loads its helper and uses what it runs or traps", async () => {
  const codebase = await codebaseOf({
    "a.bats": 'load helper\n@test "it works" {\n  trap tidy EXIT\n  run -0 work\n}\n',
    "helper.bash": "tidy() { :; }\nwork() { :; }\n",
  });
  assert.deepEqual(useLines(codebase), [
    "callback a.bats -> helper.bash::tidy",
    "callback a.bats -> helper.bash::work",
  ]);
});

Deno.test("a script defines its functions and global variables, with CRLF and a BOM too", async () => {
  const source = "export A=1\nreadonly B=2\nA=3\nC=4 run\nf() {\n  local D=5\n  D=6\n}\n";
  for (const saved of [source, `\uFEFF${source.replaceAll("\n", "\r\n")}`]) {
    assert.deepEqual(symbolLines(await codebaseOf({ "a.sh": saved })), [
      "variable a.sh::A 1-1",
      "constant a.sh::B 2-2",
      "function a.sh::f 5-8",
    ]);
  }
});

Deno.test("a script with a #! line is a command, unless it is sourced", async () => {
  const { entryPoints } = await codebaseOf({ "bin/run": "#!/bin/sh\n. ./lib.sh\n", "lib.sh": "#!/bin/sh\n" });
  assert.deepEqual(entryPoints.map(({ path }) => path), ["bin/run"]);
});

Deno.test("a syntax error in a script keeps the functions before it", async () => {
  const { symbols, problems } = await codebaseOf({ "a.sh": "f() { :; }\nif then (\n" });
  assert.deepEqual([symbols.map(({ name }) => name), problems.length], [["f"], 1]);
});

Deno.test("a variable that a script reads and never sets comes from the environment", async () => {
  const { env } = await codebaseOf({
    "a.sh": "echo ${HOST:-x} ${TOKEN:?unset}\nOWN=1\nread LINE\nf() { local NEAR; echo $NEAR $OWN $LINE; }\n",
  });
  assert.deepEqual(env.map(({ name, required }) => `${name} ${required}`), ["HOST false", "TOKEN true"]);
});
