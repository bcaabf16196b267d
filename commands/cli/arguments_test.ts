import assert from "node:assert/strict";
import { COMMANDS } from "../table.ts";
import { parseArguments } from "./arguments.ts";

const parse = (line: string) => parseArguments(COMMANDS, wordsOf(line));
const wordsOf = (line: string) => (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));

Deno.test("flags become typed options, with defaults", () => {
  const defaults = { repo: ".", include: [], exclude: [], check: false };
  const cases = {
    "dissect": {},
    "dissect -o out 2024 --tier=2 -j4 --json": { output: "out", repo: "2024", tier: 2, jobs: 4 },
    "dissect --include a,b --include {c,d} --large-file 100kb": { include: ["a,b", "{c,d}"], largeFile: 102_400 },
    "dissect --large-file 1.5MiB -- -odd": { largeFile: 1_572_864, repo: "-odd" },
  };
  for (const [line, expected] of Object.entries(cases)) {
    const invocation = parse(line);
    const options = invocation.kind === "run" ? invocation.options : {};
    assert.deepEqual(options, { ...options, ...defaults, ...expected }, line);
  }
});

Deno.test("bad usage is one line that names the cause", () => {
  const cases = {
    "": "No command was given",
    "disect": '"disect" is not a command',
    "dissect --nope": 'Unknown option "--nope"',
    "dissect a b": 'Unexpected argument "b"',
    "dissect -o": "-o needs a value",
    "dissect -o --json": "-o needs a value",
    "dissect --output=": 'Invalid --output "": expected a folder',
    "dissect --json=no": "--json takes no value",
    "dissect --tier 4": "Invalid --tier 4: expected 1, 2 or 3",
    "dissect --jobs 0": "Invalid --jobs 0: expected a whole number from 1",
    "dissect --jobs many": 'Invalid --jobs "many": expected a whole number from 1',
    "dissect --large-file big": 'Invalid --large-file "big": expected a size such as 100KB or 2MB',
  };
  for (const [line, cause] of Object.entries(cases)) {
    assert.throws(() => parse(line), { name: "InputError", message: new RegExp(`^${cause}; .*$`) });
  }
});

Deno.test("every command has help, and its examples parse", () => {
  for (const { name, summary, examples } of COMMANDS) {
    const help = parse(`${name} --nope --help`);
    assert.equal(help.kind === "print" && help.lines[0], `${summary}.`);
    assert.deepEqual(parse(`help ${name}`), help);
    for (const args of Object.keys(examples)) assert.equal(parse(`${name} ${args.split(/[>|]/)[0]}`).kind, "run");
  }
});
