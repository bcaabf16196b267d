import assert from "node:assert/strict";
import { discoverCommand } from "../commands/discover.ts";
import type { Report } from "../lib/features/discover/report.ts";
import { resolveLocations } from "../lib/host/locations.ts";
import { plumb, SHOP } from "./support/cli.ts";
import { LoopbackServer } from "./support/loopback.ts";
import { startMcp } from "./support/mcp.ts";
import { Scratch } from "./support/scratch.ts";

const POLICY = JSON.stringify({
  version: 1,
  rules: [
    { key: "hiss:typescript", title: "TS", kind: "scanner_extension", matches: [".ts", ".tsx"], analyzer: "hiss" },
    { key: "hiss:zig", title: "Zig", kind: "scanner_extension", matches: [".zig"], analyzer: "hiss" },
    { key: "needs:dotnet", title: ".NET", kind: "needs_marker", matches: ["*.csproj"], analyzer: "dotnet" },
    {
      key: "verification:project",
      title: "Plan",
      kind: "verification_marker",
      matches: ["Makefile"],
      analyzer: "adopt",
    },
  ],
});

function cohortAt(host: string): string {
  return JSON.stringify({ version: 1, public_repositories: [`https://${host}/a/b#${"12".repeat(20)}`] });
}

const FILES = {
  ...SHOP,
  "shop/policy.json": POLICY,
  "shop/cohort.json": cohortAt("git.example.com"),
  "shop/Makefile": "test:\n\tdeno test\n",
  "shop/src/fast.zig": "const a = 1;\n",
};

Deno.test("discover plans, observes, refuses to overwrite, replays and merges", async () => {
  using scratch = new Scratch(FILES);
  const discover = (line: string) => plumb(scratch.root, "discover", ...line.split(" "));
  const first = "--path shop --policy shop/policy.json --artifacts shop/first";

  assert.match((await discover(first)).stdout, /^Planned 1 case under 4 rules/);
  assert.deepEqual(scratch.files("shop/first"), [".gitignore", ".lock", "plan.json"]);

  const observed = await discover(`${first} --stage observe --json`);
  const report: Report = JSON.parse(observed.stdout);
  assert.equal(observed.code, 0);
  assert.deepEqual(report, JSON.parse(scratch.text("shop/first/report.json")));
  assert.deepEqual(report.cases[0].observations.map(({ status }) => status), [
    "available",
    "unsupported",
    "unknown",
    "available",
  ]);

  const again = await discover(`${first} --stage observe`);
  assert.deepEqual([again.code, /never overwritten/.test(again.stderr)], [2, true]);
  assert.match((await discover("--replay shop/first/report.json --artifacts shop/second")).stdout, /Nothing changed/);
  assert.match(
    (await discover("--merge shop/first shop/second --artifacts whole")).stderr,
    /second.* is shard 1\/1, as is/,
  );
});

Deno.test("discover exits 1 with its report when a case passes a bound", async () => {
  using scratch = new Scratch({ ...FILES, "shop/huge.bin": new Uint8Array(16 * 1024 * 1024 + 1) });
  const { code, stdout } = await plumb(scratch.root, "discover", "--path=shop", "--artifacts=out", "--stage=observe");
  assert.equal(code, 1);
  assert.match(stdout, /huge\.bin has more than 16777216 bytes \(snapshot\.max_file_bytes\)/);
  assert.equal(JSON.parse(scratch.text("out/report.json")).status, "incomplete");
});

Deno.test("discover plans a cohort from an empty folder", async () => {
  using scratch = new Scratch(FILES);
  Deno.mkdirSync(scratch.path("empty"));
  const line = "discover --config ../shop/cohort.json --shard 1/2 --artifacts out --json".split(" ");
  const { shard, cases } = JSON.parse((await plumb(scratch.path("empty"), ...line)).stdout);
  assert.deepEqual([shard, cases.length], [{ index: 1, count: 2 }, 1]);
});

for (
  const [line, message] of Object.entries({
    "--stage observe": /Name a repository with --path/,
    "--path shop --config shop/cohort.json": /exclude each other/,
    "--path shop --shard 1/2": /needs --config/,
    "--config shop/cohort.json --shard 0/2": /1 <= I <= N/,
    "--merge shop --path shop": /only --artifacts/,
    "--path shop --policy shop/package.json": /shop\/package\.json:1: name: unknown key/,
  })
) {
  Deno.test(`discover ${line} is refused in one line, and writes nothing`, async () => {
    using scratch = new Scratch(FILES);
    const { code, stderr } = await plumb(scratch.root, "discover", "--artifacts", "out", ...line.split(" "));
    assert.deepEqual([code, stderr.trimEnd().split("\n").length], [2, 1]);
    assert.match(stderr, message);
    assert.deepEqual(scratch.files(), Object.keys(FILES).sort());
  });
}

Deno.test("the tool observes within the server's scope, and takes no cohort without --net", async () => {
  using scratch = new Scratch({ ...FILES, "other/a.zig": "" });
  await using server = await startMcp(scratch.root, "shop", "--artifacts", "out");
  const tool = "standards_dogfood_discover", args = { policy_path: "policy.json", artifact_dir: "run" };

  assert.equal((await server.ask<Report>(tool, { ...args, path: "." })).answer.status, "planned");
  const { answer } = await server.ask<Report>(tool, { ...args, path: ".", stage: "observe" });
  assert.deepEqual(answer.candidates, [{ key: "hiss:zig", repository_count: 1, occurrences: 1 }]);
  assert.equal(JSON.parse(scratch.text("out/run/report.json")).status, "complete");

  assert.match(await server.refusal(tool, args), /one of path and config_path/);
  assert.match(await server.refusal(tool, { ...args, config_path: "cohort.json" }), /--net/);
  assert.match(await server.refusal(tool, { ...args, path: "../other" }), /out of scope/);
  assert.match(await server.refusal(tool, { ...args, path: ".", artifact_dir: "../other" }), /out of scope/);

  const { description, inputSchema } = (await server.client.listTools()).tools.find(({ name }) => name === tool)!;
  assert.ok(JSON.stringify({ description, inputSchema }).length <= 700);
});

Deno.test("a plan's sandbox has neither sources nor network, and a cohort's has its own hosts alone", async () => {
  using scratch = new Scratch(FILES);
  const scopeOf = async (options: object) => {
    const request = discoverCommand.scope(discoverCommand.options.parse({ artifacts: "out", ...options }));
    return (await resolveLocations(request, { cwd: scratch.root, warn: assert.fail })).scope;
  };
  const out = scratch.path("out"), config = scratch.path("shop/cohort.json");
  assert.deepEqual(await scopeOf({ path: "shop" }), { read: [out], write: [out] });
  assert.deepEqual(await scopeOf({ config }), { read: [config, out], write: [out] });
  assert.deepEqual(await scopeOf({ config, stage: "observe" }), {
    read: [config, out],
    write: [out],
    net: ["git.example.com"],
  });
});

Deno.test("neither the command nor the tool reaches a cohort's host that is not public", async () => {
  await using host = new LoopbackServer(() => new Response());
  using scratch = new Scratch({ ...FILES, "shop/cohort.json": cohortAt(host.host) });
  const line = "discover --config shop/cohort.json --artifacts out --stage observe".split(" ");
  const { code, stderr } = await plumb(scratch.root, ...line);
  assert.deepEqual([code, /loopback address/.test(stderr)], [2, true]);

  await using server = await startMcp(scratch.root, "shop", "--artifacts", "out", "--net");
  const args = { policy_path: "policy.json", config_path: "cohort.json", artifact_dir: "run", stage: "observe" };
  assert.match((await server.ask("standards_dogfood_discover", args)).text, /loopback address/);
  assert.deepEqual(host.paths, []);
});
