import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../lib/base/errors.ts";
import { COMMANDS } from "../table.ts";
import { parseArguments } from "./arguments.ts";
import { completionsCommand } from "./completions/mod.ts";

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

Deno.test("graph takes its codebase as an argument or with -C", () => {
  const repos = ["graph", "graph shop", "graph -C shop", "graph --repo shop"].map(parse)
    .map((invocation) => invocation.kind === "run" && invocation.command.scope(invocation.options).repo);
  assert.deepEqual(repos, [".", "shop", "shop", "shop"]);
  assert.throws(() => parse("graph a -C b"), /already named by an argument/);
});

Deno.test("bad usage is one line that names the cause", () => {
  const cases = {
    "": "No command was given",
    "frobnicate": '"frobnicate" is not a command',
    "--json find x": '"--json" is not a command',
    "completions": "SHELL is required",
    "completions bash --json": 'Unknown option "--json"',
    "dissect --nope": 'Unknown option "--nope"',
    "overview ../shop": 'Unexpected argument "../shop"; a codebase is named with -C',
    "dissect -C ../shop": 'Unknown option "-C"; here the codebase is an argument',
    "reconcile --domain foo": 'Invalid --domain "foo": expected some of .*',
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

Deno.test("a mistyped command, flag or value gets the nearest as a suggestion", () => {
  const cases = {
    "disect": "dissect",
    "Verify": "verify",
    "help grpah": "graph",
    "call": "callers or callees",
    "version": "--version",
    "completion zsh": "completions",
    "dissect --ouput=x": "--output",
    "dissect --out x": "--output",
    "dissect -json": "--json",
    "dissect -check": "--check",
    "dossier x --depth 1": "--max-depth",
    "dossier x --maxDepth 1": "--max-depth",
    "graph --format mermiad": "mermaid",
    "graph --format JSON": "json",
    "graph --level symbols": "symbol",
    "dossier x --sources git,codbase": "codebase",
    "reconcile --check --fail-on hihg": "High",
    "completions zhs": "zsh",
  };
  for (const [line, meant] of Object.entries(cases)) {
    assert.throws(() => parse(line), { message: new RegExp(`\\(did you mean ${meant}\\?\\); see "plumb`) }, line);
  }
  for (const line of ["x", "dissect -x", "graph --format png", "reconcile --apply y --check"]) {
    assert.throws(() => parse(line), ({ message }: Error) => !message.includes("did you mean"), line);
  }
});

Deno.test("every command has help with examples, and each is a valid command line", () => {
  const examplesIn = (line: string) => {
    const help = parse(line);
    const lines = help.kind === "print" ? help.lines.slice(help.lines.indexOf("Examples:")) : [];
    const examples = lines.flatMap((text) => /^ {2}plumb (.*?)(?: [>|]| {2})/.exec(text)?.[1] ?? []);
    assert.notDeepEqual(examples, [], line);
    return examples;
  };
  const names = [...COMMANDS, completionsCommand].map(({ name }) => name);
  for (const name of names) assert.deepEqual(parse(`help ${name}`), parse(`${name} --nope --help`));
  for (const example of ["", ...names].flatMap((name) => examplesIn(`${name} --help`))) {
    const invocation = parse(example);
    if (invocation.kind === "run") assert.doesNotThrow(() => invocation.command.scope(invocation.options), example);
  }
});

Deno.test("the usage line tells what is required from what is not", () => {
  const usages = ["impact [TARGET] [OPTIONS]", "show TARGET [OPTIONS]", "discover --artifacts DIR [OPTIONS]"];
  for (const usage of usages) {
    const help = parse(`help ${usage}`);
    assert.equal(help.kind === "print" && help.lines[2], `Usage: plumb ${usage}`);
  }
});

Deno.test("any command line is read, or refused in one line", async () => {
  const known = "- -- -o -j -C -j0 --json --json=1 --tier --tier= --include --large-file --help --constructor 2 1e9 a";
  const word = fc.oneof(fc.constantFrom(...known.split(" "), "", "--a\nb", "__proto__"), fc.string());
  const first = fc.oneof(fc.constantFrom(...COMMANDS.map(({ name }) => name), "help", "completions"), word);
  const holds = fc.property(first, fc.array(word, { maxLength: 4 }), (first, rest) => {
    try {
      assert.ok(parseArguments(COMMANDS, [first, ...rest]).kind);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      assert.match(error.message, /^.+$/);
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 1000 });
});
