import assert from "node:assert/strict";
import { BOUNDS } from "../../../tests/support/dossier.ts";
import { connect } from "./edges.ts";
import { type Bounds, expand, type ExpansionPorts } from "./expand.ts";
import { SOURCE_POLICY } from "./source_policy.ts";
import type { Entity, EntityType, Lead, Source, SourceName } from "./types.ts";

const SEED: Entity = { type: "concept", name: "seed" };

function lead(name: string, type: EntityType = "concept", attrs?: Entity["attrs"]): Lead {
  return {
    entity: { type, name, attrs },
    kind: "near",
    confidence: "high",
    evidence: [{ url: name }],
    attrs: { commits: 1 },
  };
}

/** A source that knows `leads` by the subject's name, and notes what it is asked. */
function knowing(leads: Record<string, Lead[]>, tariff?: string): Source & { asked: Entity[] } {
  const asked: Entity[] = [];
  return {
    asked,
    ask(subject, { spend }) {
      if (tariff) spend(tariff);
      asked.push(subject);
      return { leads: leads[subject.name] ?? [] };
    },
  };
}

async function run(
  sources: Partial<Record<SourceName, Source>>,
  bounds: Partial<Bounds> = {},
  ports: Partial<ExpansionPorts> = {},
) {
  const expansion = await expand(SEED, SEED, { ...BOUNDS, maxDepth: 2, ...bounds }, {
    sources: new Map(Object.entries(sources) as [SourceName, Source][]),
    policy: SOURCE_POLICY,
    clock: { now: () => new Date(0) },
    signal: new AbortController().signal,
    ...ports,
  });
  const ids = expansion.entities.all.map(({ id }) => id);
  return { ...expansion, ...connect(expansion), ids, queued: expansion.queue.map(({ member }) => member.id) };
}

const TREE = { seed: [lead("a"), lead("b"), lead("c")], a: [lead("d"), lead("seed")], b: [lead("e")], d: [lead("f")] };

Deno.test("expand() goes a round at a time, best first, and lists what depth and breadth cut", async () => {
  const codebase = knowing(TREE);
  const { ids, cuts, unexpanded, limit } = await run({ codebase }, { maxBreadth: 2 });
  assert.deepEqual(codebase.asked.map(({ name }) => name), ["seed", "a", "b"]);
  assert.deepEqual(ids, ["seed", "a", "b", "d", "e"]);
  assert.deepEqual(cuts.map(({ subject, ids, edges }) => [subject, ids, edges?.length]), [["seed", ["c"], 1]]);
  assert.deepEqual([unexpanded.map(({ id }) => id), limit], [["e", "d"], undefined]);
});

Deno.test("expand() starts a round's queries together, and takes their answers in a fixed order", async () => {
  const { promise, resolve } = Promise.withResolvers<void>();
  const slow: Source = { ask: () => promise.then(() => ({ leads: [lead("slow")] })) };
  const quick: Source = { ask: () => (resolve(), { leads: [lead("quick")] }) };
  assert.deepEqual((await run({ codebase: slow, git: quick }, { maxDepth: 1 })).ids, ["seed", "slow", "quick"]);
});

Deno.test("expand() merges spellings of a person, unless exact, and never two files", async () => {
  const long = "packages/server/source/middleware/authentication/handler";
  const files = [lead(`${long}.ts`, "file"), lead(`${long}s.ts`, "file"), lead("seed", "file")];
  const sources = { git: knowing({ seed: [lead("Ada Byron", "person"), lead("byron, ada", "person"), ...files] }) };
  const { entities, edges, ids } = await run(sources);
  assert.deepEqual(ids, ["seed", "Ada Byron", `${long}.ts`, `${long}s.ts`, "file:seed"]);
  assert.deepEqual([[...entities.all[1].aliases], edges[0].attrs, edges[0].evidence.length], [["byron, ada"], {
    commits: 2,
  }, 2]);
  assert.equal((await run(sources, { exact: true })).ids.length, 6);
});

Deno.test("expand() puts to the network only the seed and what came from there, as it came", async () => {
  const local = [lead("private plan"), lead("Rate Limiting", "concept", { path: "secret.ts" })];
  const search = knowing({ seed: [lead("rate-limiting")] });
  await run({ codebase: knowing({ seed: local }), search });
  assert.deepEqual(search.asked, [SEED, lead("rate-limiting").entity]);
});

Deno.test("expand() stops at the budget or the cap on requests, and keeps the queue", async () => {
  const paid = await run({ search: knowing(TREE, "brave") }, { budgetUsd: 0.01, maxDepth: 3 });
  assert.deepEqual([paid.limit, paid.meter.usd, paid.queued], ["budget-usd", 0.01, ["b", "c", "d"]]);
  const capped = await run({ codebase: knowing(TREE) }, { maxRequests: 3 });
  assert.deepEqual([capped.limit, capped.meter.requests, capped.queued], ["max-requests", 3, ["c"]]);
});

Deno.test("expand() stops at the timeout, by the clock or by the signal", async () => {
  let seconds = 0;
  const late = await run({ codebase: knowing(TREE) }, { timeout: 2 }, {
    clock: { now: () => new Date(1000 * seconds++) },
  });
  assert.deepEqual([late.limit, late.queued], ["timeout", ["a", "b", "c"]]);
  const controller = new AbortController();
  const stuck: Source = { ask: () => new Promise(() => queueMicrotask(() => controller.abort())) };
  const aborted = await run({ search: stuck }, {}, { signal: controller.signal });
  assert.deepEqual([aborted.limit, aborted.queued], ["timeout", ["seed"]]);
});

Deno.test("expand() records a failing source, and goes on with the others", async () => {
  const git: Source = { ask: () => Promise.reject(new Error("Down")) };
  const { rounds, ids } = await run({ codebase: knowing(TREE), git }, { maxDepth: 1 });
  assert.deepEqual([rounds[0].map(({ failure }) => failure), ids.length], [[undefined, "Down"], 4]);
});
