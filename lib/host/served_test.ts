import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import type { PlaceRequest } from "./places.ts";
import { resolveWithin, type Served } from "./served.ts";

function setUp(): { scratch: Scratch; served: Served } {
  const scratch = new Scratch({ "shop/part/a.ts": "", "shop/policy.json": "", "out/plan.json": "", "other/key": "" });
  scratch.link("shop/exit", "../other");
  scratch.link("out/exit", "../other");
  const locations = { root: scratch.path("shop"), places: {}, scope: { read: [], write: [] } };
  return { scratch, served: { locations, hasNamedKnowledgeBase: false, artifacts: scratch.path("out") } };
}

async function placeOf(served: Served, place: PlaceRequest): Promise<string | undefined> {
  return (await resolveWithin(served, { repo: ".", access: "none", places: { place } })).places.place?.path;
}

const PLACES: [PlaceRequest, string | RegExp][] = [
  [{ kind: "file", typed: "policy.json" }, "shop/policy.json"],
  [{ kind: "file", typed: "../out/plan.json" }, "out/plan.json"],
  [{ kind: "folder", typed: "part/../part" }, "shop/part"],
  [{ kind: "output", typed: "run/1" }, "out/run/1"],
  [{ kind: "output", typed: "." }, "out"],
  [{ kind: "output", usual: ".plumb/dossiers" }, "out/dossiers"],
  [{ kind: "file", typed: "missing.json" }, /does not exist/],
  [{ kind: "file", typed: "../other/key" }, /out of scope/],
  [{ kind: "file", typed: "../other/missing" }, /out of scope/],
  [{ kind: "file", typed: "exit/key" }, /through a link/],
  [{ kind: "file", typed: "../out/exit/key" }, /through a link/],
  [{ kind: "file", typed: "a\0b" }, /not a path/],
  [{ kind: "output", typed: "../shop/part" }, /out of scope/],
  [{ kind: "output", typed: "../out-2" }, /out of scope/],
  [{ kind: "output", typed: "exit/new" }, /through a link/],
];

for (const [place, expected] of PLACES) {
  Deno.test(`the place ${JSON.stringify(place)} of a call gives ${expected}`, async () => {
    const { scratch, served } = setUp();
    using _ = scratch;
    if (typeof expected === "string") assert.equal(await placeOf(served, place), scratch.path(expected));
    else await assert.rejects(placeOf(served, place), { name: "InputError", message: expected });
  });
}

Deno.test("a call may work on a part of the codebase, and on no other", async () => {
  const { scratch, served } = setUp();
  using _ = scratch;
  const rootOf = async (repo: string) => (await resolveWithin(served, { repo, access: "look" })).root;
  assert.equal(await rootOf(scratch.path("shop/part")), scratch.path("shop/part"));
  await assert.rejects(rootOf(scratch.path("other")), /out of scope/);
  await assert.rejects(rootOf("exit"), /through a link/);
  await assert.rejects(rootOf("policy.json"), /not a folder/);
});

Deno.test("without artifacts a call has no output folder", async () => {
  const { scratch, served } = setUp();
  using _ = scratch;
  assert.equal(await placeOf({ ...served, artifacts: undefined }, { kind: "output", usual: ".plumb/x" }), undefined);
});

Deno.test("a call gets the network only from a server that has it, and only as much as it asks for", async () => {
  const { scratch, served } = setUp();
  using _ = scratch;
  const net = { hosts: ["example.com"], variables: ["SEARXNG_URL" as const] };
  const ask = () => resolveWithin(served, { repo: ".", access: "none", net });
  await assert.rejects(ask(), /start the server with --net/);
  served.locations.network = { hosts: "public", variables: { SEARXNG_URL: "a", GITHUB_TOKEN: "b" } };
  assert.deepEqual((await ask()).network, { hosts: ["example.com"], variables: { SEARXNG_URL: "a" } });
});
